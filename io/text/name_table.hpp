#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace mikami {

/// A flat hash table from names to indices. It keeps views, so the names must outlive it.
///
/// Tools disagree on escapes and on bus brackets, so a name that is not found as it is spelled
/// matches one that differs only in those: `a\[3\]`, `a[3]` and `a<3>`.
class NameTable {
 public:
  static constexpr int32_t kAbsent = -1;

  void reserve(size_t names);
  /// Adds the name unless that very spelling is there. Returns the index that it has now.
  int32_t insert(std::string_view name, int32_t index);
  /// The index of the name or of another spelling of it, or `kAbsent`.
  [[nodiscard]] int32_t find(std::string_view name) const;

 private:
  struct Slot {
    const char* name = nullptr;
    uint32_t size = 0;
    uint32_t hash = 0;
    int32_t index = kAbsent;
  };

  std::vector<Slot> slots_;
  size_t count_ = 0;
};

}  // namespace mikami
