#include <nvtx3/nvToolsExt.h>

#include "cuda/cuda_backend.hpp"

namespace mikami {

std::function<void(const std::string&)> stageRanges() {
  return [isOpen = false](const std::string& stage) mutable {
    if (isOpen) nvtxRangePop();
    isOpen = !stage.empty();
    if (isOpen) nvtxRangePushA(stage.c_str());
  };
}

}  // namespace mikami
