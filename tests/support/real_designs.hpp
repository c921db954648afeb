#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace mikami {

/// `$MIKAMI_DESIGNS`, or else `../shared/designs` from the checkout. It may be absent.
std::filesystem::path designsFolder();

/// The LEFs that the table of designs lists for this one.
std::vector<std::filesystem::path> lefsOf(const std::string& name);

}  // namespace mikami
