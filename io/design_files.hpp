#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "router/model/design.hpp"

namespace mikami {

/// The text of a DEF, and the places where the writer adds to it.
struct DefSource {
  std::string text;
};

struct LoadedDesign {
  Design design;
  DefSource source;
  std::vector<std::string> warnings;  ///< Each with its file and line.
};

struct DesignPaths {
  std::vector<std::filesystem::path> lefs;
  std::filesystem::path def;
  std::filesystem::path guide;  ///< May be empty.
};

/// Reads the files, each plain or gzipped. Throws `InputError`.
LoadedDesign readDesign(const DesignPaths& paths);

/// The input DEF with the wires added, and all else as it was.
std::string routedDefText(const LoadedDesign& loaded, const Routing& routing);

}  // namespace mikami
