#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>

namespace mikami {

/// Sizes an empty vector or string that will be filled all over, with room for `spare` more. A
/// large one asks for huge pages, which the system hands out several times as fast as small ones.
template <class Values>
void resizeLarge(Values& values, size_t size, size_t spare = 0) {
  constexpr size_t kHugePageBytes = size_t{2} << 20U;
  values.reserve(size + spare);
  char* const bytes = reinterpret_cast<char*>(values.data());
  const size_t length = size * sizeof(*values.data());
  const size_t skipped = -reinterpret_cast<uintptr_t>(bytes) % kHugePageBytes;
  if (length >= skipped + kHugePageBytes) madvise(bytes + skipped, length - skipped, MADV_HUGEPAGE);
  values.resize(size);
}

}  // namespace mikami
