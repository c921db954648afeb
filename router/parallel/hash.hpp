#pragma once

#include <cstdint>

#include "router/model/host_device.hpp"

namespace mikami {

/// Mixes numbers into one that looks random and is the same on every machine. It stands in for a
/// random generator, whose draws would depend on the order in which threads run.
template <class... Numbers>
MIKAMI_HD constexpr uint64_t hashOf(Numbers... numbers) {
  constexpr uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;  // Odd, with no pattern in its bits.
  uint64_t hash = kGoldenRatio;
  const auto mix = [&hash](uint64_t number) {
    hash = (hash ^ number) * kGoldenRatio;
    hash ^= hash >> 29U;
    hash *= kGoldenRatio;
    hash ^= hash >> 32U;
  };
  (mix(static_cast<uint64_t>(numbers)), ...);
  return hash;
}

/// Two numbers as one, which halves the work of a hash.
constexpr uint64_t packed(int32_t high, int32_t low) {
  return uint64_t{static_cast<uint32_t>(high)} << 32U | static_cast<uint32_t>(low);
}

}  // namespace mikami
