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

MIKAMI_HD inline uint32_t reversedBits(uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __brev(bits);
#else
  bits = (bits & 0x55555555U) << 1U | (bits >> 1U & 0x55555555U);
  bits = (bits & 0x33333333U) << 2U | (bits >> 2U & 0x33333333U);
  return __builtin_bswap32((bits & 0x0F0F0F0FU) << 4U | (bits >> 4U & 0x0F0F0F0FU));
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
