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

/// Asks for huge pages, which the system hands out several times as fast as small ones. Returns the
/// bytes that those are to hold.
inline std::span<char> adviseHugePages(std::span<char> bytes) {
  const size_t skipped = -reinterpret_cast<uintptr_t>(bytes.data()) % kHugePageBytes;
  if (bytes.size() < skipped + kHugePageBytes) return {};
  madvise(bytes.data() + skipped, bytes.size() - skipped, MADV_HUGEPAGE);
  return bytes.subspan(skipped);
}

/// Writes a zero to each page, so that the system clears them for all threads at once.
inline void touchPages(std::span<char> fresh) {
  shareOutRanges(fresh.size(), kHugePageBytes, [fresh](size_t first, size_t stop) {
    for (size_t at = first; at < stop; at += kPageBytes) fresh[at] = 0;
  });
}

/// Makes room in a vector or string that will be filled up to `size`, and for `spare` more. Returns
/// the part of it that is in huge pages.
template <class Values>
std::span<char> reserveLarge(Values& values, size_t size, size_t spare = 0) {
  if (size + spare <= values.capacity()) return {};
  values.reserve(size + spare);
  return adviseHugePages({reinterpret_cast<char*>(values.data() + values.size()),
                          (size - std::min(size, values.size())) * sizeof(*values.data())});
}

template <class Values>
void resizeLarge(Values& values, size_t size, size_t spare = 0) {
  touchPages(reserveLarge(values, size, spare));
  values.resize(size);
}

}  // namespace mikami
