#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace mikami {

/// A flat hash table from names to indices.
///
/// Tools disagree on escapes and on bus brackets, so a name that is not found as it is spelled
/// matches one that differs only in those: `a\[3\]`, `a[3]` and `a<3>`.
class NameTable {
 public:
  static constexpr int32_t kAbsent = -1;
  /// About as many loads as a core keeps in flight.
  static constexpr size_t kBatch = 16;

  void reserve(size_t names);
  /// Adds the name unless that very spelling is there. Returns the index that it has now.
  int32_t insert(std::string_view name, int32_t index);
  /// The index of the name or of another spelling of it, or `kAbsent`.
  [[nodiscard]] int32_t find(std::string_view name) const;

  // A large table spends its time waiting for memory. These two let the waits overlap.
  /// As `find`, for each of up to `kBatch` names.
  [[nodiscard]] std::array<int32_t, kBatch> findAll(std::span<const std::string_view> names) const;
  /// For a name that is about `kBatch` calls of `insert` away.
  void prefetch(std::string_view name) const;

 private:
  struct Slot {
    size_t offset = 0;  ///< Into `names_`.
    uint32_t hash = 0;
    int32_t index = kAbsent;
  };

  [[nodiscard]] int32_t find(std::string_view name, uint32_t hash) const;
  [[nodiscard]] bool holds(const Slot& slot, std::string_view name) const;

  std::vector<Slot> slots_;
  /// Each name and a NUL. Packed, they miss the cache far less than spread over a file.
  std::string names_;
  size_t count_ = 0;
};

}  // namespace mikami
