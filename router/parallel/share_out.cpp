#include "router/parallel/share_out.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

namespace mikami {

bool hasThreadsToShare() {
  // Callers keep scratch for `omp_get_max_threads()` threads, which a user's own team may exceed.
  const int threads = omp_get_max_threads();
  return threads > 1 && omp_get_num_threads() <= threads;
}

void runOnThreads(size_t count, size_t length,
                  const std::function<void(int, size_t, size_t)>& work) {
  if (count <= length || !hasThreadsToShare()) {
    const int thread = hasThreadsToShare() ? omp_get_thread_num() : 0;
    for (size_t first = 0; first < count; first += length)
      work(thread, first, std::min(count, first + length));
    return;
  }
  std::atomic<size_t> next = 0;
  size_t firstFailed = count;
  std::exception_ptr failure;
  const auto takeRanges = [&] {
    for (size_t first = next.fetch_add(length); first < count; first = next.fetch_add(length)) {
      try {
        work(omp_get_thread_num(), first, std::min(count, first + length));
      } catch (...) {
        next = count;  // All earlier ranges have been taken.
#pragma omp critical(shareOutFailure)
        if (first < firstFailed) {
          firstFailed = first;
          failure = std::current_exception();
        }
      }
    }
  };
  if (omp_in_parallel() == 0) {
#pragma omp parallel
    {
      omp_set_num_threads(omp_get_num_threads());  // The loops within have the same team.
      takeRanges();
    }
  } else {
    const size_t helpers = std::min<size_t>(omp_get_num_threads(), (count - 1) / length + 1);
#pragma omp taskloop grainsize(1)
    for (size_t i = 0; i < helpers; ++i) takeRanges();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace mikami
