#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "io/text/limits.hpp"

namespace mikami {

/// A whole text file, unpacked if it is gzipped. Throws `InputError`.
std::string readFile(const std::filesystem::path& path, size_t maxBytes = kMaxFileBytes);

/// Replaces the file in one step, so that a failure leaves an existing one as it was. A name
/// that ends in `.gz` is packed. Throws `InputError` for a path that cannot be a file, and
/// `MachineError` if the disk fails.
void writeFileAtomically(const std::filesystem::path& path, std::string_view content);

}  // namespace mikami
