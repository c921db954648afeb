#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/def/def_outline.hpp"

namespace mikami {

struct TextEdit {
  TextRange replaced;
  std::string text;
};

/// The line break that the text has.
std::string_view newlineOf(std::string_view text);

/// The edits must not overlap. Those that insert at one place keep their order. `Text` may
/// also be a `RawVector<char>`, which one thread need not clear first.
template <class Text = std::string>
Text withEdits(std::string_view input, std::vector<TextEdit> edits);

/// Appends whole lines to a section, and changes its count by `more`. A section that is absent is
/// made where DEF has it.
void addSectionEdits(const DefOutline& outline, std::string_view keyword, std::string entries,
                     int64_t more, std::string_view newline, std::vector<TextEdit>& edits);

}  // namespace mikami
