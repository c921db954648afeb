#pragma once

#include <omp.h>

namespace mikami {

/// Leaves a core to another thread for a while. OpenMP's threads spin, so without a free core that
/// thread displaces one of them, and all the others wait for it at each barrier.
class CoreLoan {
 public:
  /// Call it only where no work is under way that counts on the number of threads.
  void keepWhile(bool isNeeded) {
    const int threads = omp_get_max_threads() + (isLent_ ? 1 : 0);
    isLent_ = isNeeded && threads == omp_get_num_procs() && threads >= kLeastCores;
    omp_set_num_threads(threads - (isLent_ ? 1 : 0));
  }

 private:
  /// With fewer, one is too large a share.
  static constexpr int kLeastCores = 4;

  bool isLent_ = false;
};

}  // namespace mikami
