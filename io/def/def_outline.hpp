#pragma once

#include <vector>

#include "io/def/def_source.hpp"
#include "io/text/text_file.hpp"

namespace mikami {

/// Where the statements of a DEF start. With it they are read in the order in which they depend
/// on each other, whatever their order in the file, and the entries of a section in parallel.
struct DefOutline {
  using Offsets = std::vector<size_t>;

  std::string_view designName;
  int32_t unitsPerMicron = 0;
  /// The statements that say how to read the rest, such as `UNITS`.
  std::vector<TextRange> header;
  // After the keyword.
  Offsets dieAreas;
  Offsets tracks;
  // At the dash of each entry.
  Offsets vias;
  Offsets wireRules;
  Offsets components;
  Offsets pins;
  Offsets blockages;
  Offsets fills;
  Offsets specialNets;
  Offsets nets;

  /// What a writer needs to add entries to a section.
  struct Section {
    std::string_view keyword;
    size_t begin = 0;
    TextRange count;
    size_t entries = 0;  ///< How many it really has.
    size_t end = 0;      ///< At its `END`.
  };
  std::vector<Section> sections;
  size_t end = 0;  ///< At `END DESIGN`.

  // As in `DefSource`.
  TextRange viaCount;
  size_t viaEntries = 0;
  size_t newViasAt = 0;
};

/// Refuses a file that is truncated or lacks `UNITS` or `DIEAREA`.
DefOutline outlineDef(const TextFile& file, Warnings& warnings);

}  // namespace mikami
