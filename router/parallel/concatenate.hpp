#pragma once

#include <numeric>
#include <vector>

#include "router/parallel/large_pages.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {

/// Where each of `count` runs of `sizeOf(run)` values starts if they follow each other, and where
/// the last one ends.
template <class SizeOf>
std::vector<size_t> runStarts(int64_t count, const SizeOf& sizeOf) {
  constexpr int kRunsPerChunk = 8192;  // Some tens of microseconds of work.
  std::vector<size_t> starts(count + 1);
  shareOut(count, kRunsPerChunk, [&](int, int32_t run) { starts[run + 1] = sizeOf(run); });
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  return starts;
}

/// Lays those runs end to end, on all threads. `fill(run, first)` writes the values of one. The
/// result has room for `spare` more.
template <class T, class Fill>
std::vector<T> concatenate(const std::vector<size_t>& starts, const Fill& fill, size_t spare = 0) {
  constexpr int kRunsPerChunk = 512;
  std::vector<T> values;
  resizeLarge(values, starts.back(), spare);
  shareOut(std::ssize(starts) - 1, kRunsPerChunk,
           [&](int, int32_t run) { fill(run, values.data() + starts[run]); });
  return values;
}

}  // namespace mikami
