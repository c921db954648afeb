#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "router/parallel/large_pages.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {

/// Replaces each value by its sum with those before it.
template <class T>
void sumUp(std::span<T> values) {
  constexpr size_t kValuesPerRange = 65536;  // Some tens of microseconds of work.
  if (values.size() <= kValuesPerRange || !hasThreadsToShare()) {
    std::inclusive_scan(values.begin(), values.end(), values.begin());
    return;
  }
  std::vector<T> before(values.size() / kValuesPerRange + 1);
  shareOutRanges(values.size(), kValuesPerRange, [&](size_t first, size_t stop) {
    before[first / kValuesPerRange] = std::reduce(values.begin() + first, values.begin() + stop);
  });
  std::exclusive_scan(before.begin(), before.end(), before.begin(), T{0});
  shareOutRanges(values.size(), kValuesPerRange, [&](size_t first, size_t stop) {
    std::inclusive_scan(values.begin() + first, values.begin() + stop, values.begin() + first,
                        std::plus{}, before[first / kValuesPerRange]);
  });
}

/// Where each of `count` runs of `sizeOf(run)` values starts if they follow each other, and where
/// the last one ends.
template <class SizeOf>
std::vector<size_t> runStarts(int64_t count, const SizeOf& sizeOf) {
  constexpr int kRunsPerChunk = 8192;  // Some tens of microseconds of work.
  std::vector<size_t> starts(count + 1);
  shareOut(count, kRunsPerChunk, [&](int, int32_t run) { starts[run + 1] = sizeOf(run); });
  sumUp(std::span(starts));
  return starts;
}

/// Lays those runs end to end, on all threads. `fill(run, first)` writes the values of one. The
/// result has room for `spare` more.
template <class Values, class Fill>
Values concatenate(const std::vector<size_t>& starts, const Fill& fill, size_t spare = 0) {
  constexpr int kRunsPerChunk = 512;
  Values values;
  resizeLarge(values, starts.back(), spare);
  shareOut(std::ssize(starts) - 1, kRunsPerChunk,
           [&](int, int32_t run) { fill(run, values.data() + starts[run]); });
  return values;
}

}  // namespace mikami
