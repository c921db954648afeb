#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "router/negotiate/steps.hpp"

namespace mikami {

/// Owns memory and maps the shared steps to threads. It holds no routing logic. Calls take effect
/// in order, and all pointers but the host's in `copy` are to its own memory. Each throws
/// `MachineError` or `std::bad_alloc` if the machine fails.
class Backend {
 public:
  virtual ~Backend() = default;

  /// "cpu" or "cuda".
  [[nodiscard]] virtual std::string name() const = 0;

  /// False if it leaves the host's cores free while it works.
  [[nodiscard]] virtual bool runsOnHost() const = 0;

  /// The most memory that it has held on a device; 0 if it runs on the host.
  [[nodiscard]] virtual size_t peakDeviceBytes() const = 0;

  /// Memory that is all zero.
  [[nodiscard]] virtual void* allocate(size_t bytes) = 0;
  virtual void release(void* memory) noexcept = 0;
  /// Either side may be the host's. What is copied to the host is there on return.
  virtual void copy(void* to, const void* from, size_t bytes) = 0;

  /// Replaces each value by the sum of those before it.
  virtual void exclusiveSum(int32_t* values, int count) = 0;
  /// Writes the indices of the set flags in order, and their number.
  virtual void select(const uint8_t* flags, int count, int32_t* indices, int32_t* selected) = 0;
  /// Reorders `items` by falling key. The keys are lost.
  virtual void sortDescending(uint32_t* keys, int32_t* items, int count) = 0;

  virtual void run(const Step& step, const State& state, int count) = 0;
  /// For each of the first `count` tasks of `state.searchOrder` that is not idle: loads its window,
  /// searches it and takes the path.
  virtual void search(const State& state, int count, WindowDemand windows) = 0;
};

}  // namespace mikami
