#pragma once

#include <sys/mman.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "router/parallel/share_out.hpp"

namespace mikami {

inline constexpr size_t kPageBytes = 4096;
inline constexpr size_t kHugePageBytes = size_t{2} << 20U;

template <class T>
struct RawAllocator : std::allocator<T> {
  static_assert(std::is_trivially_copyable_v<T>);

  RawAllocator() = default;
  template <class Other>
  explicit RawAllocator(const RawAllocator<Other>& /*other*/) {}
  static void construct(T* /*place*/) {}
};
/// A vector of plain data whose `resize` leaves the new values unset, for all threads to write.
template <class T>
using RawVector = std::vector<T, RawAllocator<T>>;

/// Makes room in a vector or string that will be filled up to `size`, and for `spare` more. A large
/// one asks for huge pages, which the system hands out several times as fast as small ones. Returns
/// the bytes that those are to hold.
template <class Values>
std::span<char> reserveLarge(Values& values, size_t size, size_t spare = 0) {
  if (size + spare <= values.capacity()) return {};
  values.reserve(size + spare);
  char* const bytes = reinterpret_cast<char*>(values.data() + values.size());
  const size_t length = (size - std::min(size, values.size())) * sizeof(*values.data());
  const size_t skipped = -reinterpret_cast<uintptr_t>(bytes) % kHugePageBytes;
  if (length < skipped + kHugePageBytes) return {};
  madvise(bytes + skipped, length - skipped, MADV_HUGEPAGE);
  return {bytes + skipped, length - skipped};
}

/// Also sizes it. The system clears the pages for all threads at once, and not for one.
template <class Values>
void resizeLarge(Values& values, size_t size, size_t spare = 0) {
  constexpr int kPagesPerChunk = kHugePageBytes / kPageBytes;
  if (const std::span<char> fresh = reserveLarge(values, size, spare); !fresh.empty()) {
    shareOut(static_cast<int64_t>(fresh.size() / kPageBytes), kPagesPerChunk,
             [fresh](int, int32_t page) { fresh[page * kPageBytes] = 0; });
  }
  values.resize(size);
}

}  // namespace mikami
