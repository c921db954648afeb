#pragma once

#include <atomic>
#include <cstddef>
#include <exception>

namespace mikami {

/// Calls `work(i)` for each index on all threads. Of the calls that throw, the one with the lowest
/// index is passed on, so that an error does not depend on the number of threads.
template <class Work>
void forEachInParallel(size_t count, size_t chunk, const Work& work) {
  std::atomic<size_t> firstFailed = count;
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic, chunk) if (count > chunk)
  for (size_t i = 0; i < count; ++i) {
    if (i > firstFailed.load(std::memory_order_relaxed)) continue;
    try {
      work(i);
    } catch (...) {
#pragma omp critical(mikami_io_failure)
      if (i < firstFailed) {
        firstFailed = i;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mikami
