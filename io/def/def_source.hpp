#pragma once

#include <string>

#include "router/model/ids.hpp"

namespace mikami {

/// A run of bytes in a file.
struct TextRange {
  size_t begin = 0;
  size_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
};

/// The text of a DEF, and the places where the writer adds to it.
struct DefSource {
  std::string text;
  /// Each net's entry in `NETS`, from its dash up to but not including its semicolon. The last one
  /// for a net that is listed twice, and empty for one that is not listed.
  IdVector<NetId, TextRange> netEntries;
  /// The wiring clauses of `NETS` that are not `FIXED` or `COVER`, each with the space before it.
  std::vector<std::pair<NetId, TextRange>> routedClauses;

  TextRange viaCount;     ///< The number after `VIAS`; empty if there is no such section.
  size_t viaEntries = 0;  ///< How many that section really has.
  size_t newViasAt = 0;   ///< At its `END`, or where the section belongs.
};

}  // namespace mikami
