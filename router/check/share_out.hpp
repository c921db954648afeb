#pragma once

#include <omp.h>

#include <cstdint>
#include <exception>

namespace mikami {

/// Calls `work(thread, item)` for each item below `count`, in chunks that the OpenMP threads take
/// as they become free. An exception, such as for want of memory, is passed on to the caller.
template <class Work>
void shareOut(int64_t count, int chunk, Work work) {
  std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic, chunk) if (count > chunk)
  for (int64_t item = 0; item < count; ++item) {
    try {
      work(omp_get_thread_num(), static_cast<int32_t>(item));
    } catch (...) {
#pragma omp critical(shareOutFailure)
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mikami
