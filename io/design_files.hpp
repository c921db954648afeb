#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/def/def_source.hpp"
#include "io/lef/electrical.hpp"
#include "router/model/design.hpp"

namespace mikami {

struct LoadedDesign {
  Design design;
  Electrical electrical;
  DefSource source;
  std::string defWithoutBase;  ///< The DEF as it was given, if `source` has the wires of a base.
  std::vector<std::string> warnings;  ///< Each with its file and line.
};

struct DesignPaths {
  std::vector<std::filesystem::path> lefs;
  std::filesystem::path def;
  std::filesystem::path guide;  ///< May be empty.
  /// A routed DEF whose wires go, by name, to the nets that have none. May be empty.
  std::filesystem::path base{};
};

/// Reads the files, each plain or gzipped. Throws `InputError`.
LoadedDesign readDesign(const DesignPaths& paths);

/// The content of a file, and the name by which messages call it.
struct NamedText {
  std::string name;
  std::string text;
};

/// As `readDesign`, from text in memory. A guide without a name is none.
LoadedDesign parseDesign(const std::vector<NamedText>& lefs, NamedText def,
                         const NamedText& guide = {});

/// The same, with the wires of `base` for the nets that have none. They become part of the source.
LoadedDesign parseDesignWithBase(const std::vector<NamedText>& lefs, const NamedText& def,
                                 const NamedText& base, const NamedText& guide = {});

/// The input DEF with the wires added, and all else as it was.
std::string routedDefText(const LoadedDesign& loaded, const Routing& routing);

}  // namespace mikami
