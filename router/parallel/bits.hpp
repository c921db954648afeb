#pragma once

#include <bit>
#include <cstdint>

#include "router/model/host_device.hpp"

namespace mikami {

MIKAMI_HD inline int lowestBit(uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __ffs(static_cast<int>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

MIKAMI_HD inline int bitCount(uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return std::popcount(bits);
#endif
}

}  // namespace mikami
