#pragma once

#include <omp.h>

namespace mikami {

/// While it lives, the parallel loops that this thread starts run on it alone, if the work is
/// small. Waking other threads would take longer than that work, and on a busy machine very much
/// longer.
class OneThreadIf {
 public:
  explicit OneThreadIf(bool isSmall) {
    if (isSmall) omp_set_num_threads(1);
  }
  OneThreadIf(const OneThreadIf&) = delete;
  OneThreadIf& operator=(const OneThreadIf&) = delete;
  ~OneThreadIf() { omp_set_num_threads(threads_); }

 private:
  int threads_ = omp_get_max_threads();
};

}  // namespace mikami
