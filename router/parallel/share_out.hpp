#pragma once

#include <omp.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>

// The host's parallel loops. One that starts within another is joined by the threads that have run
// out of work there, so that a single large item does not keep them all waiting. A `thread`
// is below `omp_get_max_threads()`, and runs one call of a loop at a time.

namespace mikami {

/// Calls `work(thread, first, stop)` on ranges of `length` items, which the OpenMP threads take as
/// they become free. Of the calls that throw, the first range's is passed on, so that an error does
/// not depend on the number of threads.
void runOnThreads(size_t count, size_t length,
                  const std::function<void(int, size_t, size_t)>& work);

/// False if a loop that is started here runs on this thread alone.
bool hasThreadsToShare();

/// Calls `work(thread, item)` for each item below `count`, at most `chunk` at a time. A single
/// chunk does not repay waking the threads.
template <class Work>
void shareOut(int64_t count, int chunk, const Work& work) {
  // One item can take many times the usual, so each thread should have several turns.
  constexpr int kTurnsPerThread = 8;
  const int64_t length =
      count <= chunk
          ? chunk
          : std::clamp<int64_t>(count / (kTurnsPerThread * omp_get_max_threads()), 1, chunk);
  runOnThreads(count, length, [&work](int thread, size_t first, size_t stop) {
    for (size_t item = first; item < stop; ++item) work(thread, static_cast<int32_t>(item));
  });
}

/// Calls `work(first, stop)` on ranges of `length` items, for work that is tiny for each item. A
/// single range costs no more than the call.
template <class Work>
void shareOutRanges(size_t count, size_t length, const Work& work) {
  if (count <= length) {
    work(size_t{0}, count);
    return;
  }
  runOnThreads(count, length, [&work](int, size_t first, size_t stop) { work(first, stop); });
}

/// Runs two jobs at once, so that the loops of one fill the cores that the other leaves idle.
inline void sideBySide(const std::function<void()>& first, const std::function<void()>& second) {
  shareOut(2, 1, [&](int, int32_t job) { job == 0 ? first() : second(); });
}

}  // namespace mikami
