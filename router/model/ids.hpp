#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "router/model/host_device.hpp"

namespace mikami {

// Each kind of index has its own type, so that a net can never be used as a layer.
enum class LayerId : int16_t { kNone = -1 };
enum class ViaId : int32_t { kNone = -1 };
enum class MacroId : int32_t { kNone = -1 };
enum class InstanceId : int32_t { kNone = -1 };
enum class NetId : int32_t { kNone = -1 };
enum class WireRuleId : int32_t { kNone = -1 };

template <class Id>
MIKAMI_HD constexpr int32_t indexOf(Id id) {
  return static_cast<int32_t>(id);
}

/// A vector that is subscripted by one kind of index.
template <class Id, class T>
class IdVector : public std::vector<T> {
  using Base = std::vector<T>;

 public:
  using Base::Base;
  T& operator[](Id id) { return Base::operator[](static_cast<size_t>(id)); }
  const T& operator[](Id id) const { return Base::operator[](static_cast<size_t>(id)); }
  [[nodiscard]] int32_t count() const { return static_cast<int32_t>(Base::size()); }
  Id add(T value) {
    Base::push_back(std::move(value));
    return static_cast<Id>(Base::size() - 1);
  }
};

}  // namespace mikami
