#pragma once

#include <omp.h>

#include <atomic>
#include <cstdint>
#include <exception>

namespace mikami {

/// Calls `work(thread, item)` for each item below `count`, in chunks that the OpenMP threads take
/// as they become free. Of the calls that throw, the one with the lowest item is passed on, so that
/// an error does not depend on the number of threads.
template <class Work>
void shareOut(int64_t count, int chunk, const Work& work) {
  std::atomic<int64_t> firstFailed = count;
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic, chunk) if (count > chunk)
  for (int64_t item = 0; item < count; ++item) {
    if (item > firstFailed.load(std::memory_order_relaxed)) continue;
    try {
      work(omp_get_thread_num(), static_cast<int32_t>(item));
    } catch (...) {
#pragma omp critical(shareOutFailure)
      if (item < firstFailed) {
        firstFailed = item;
        failure = std::current_exception();
      }
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mikami
