#pragma once

#include <string>

#include "io/def/text_edits.hpp"
#include "io/design_files.hpp"

namespace mikami {

/// The DEF of a design that an ECO session has made of the loaded one: the source text, with only
/// the cells, connections, blockages and wires that differ written anew.
std::string editedDefText(const LoadedDesign& loaded, const Design& edited);
/// What turns the source into that text.
std::vector<TextEdit> defEdits(const LoadedDesign& loaded, const Design& edited);

}  // namespace mikami
