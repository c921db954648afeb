#pragma once

#include <vector>

#include "io/def/text_edits.hpp"
#include "io/design_files.hpp"

namespace mikami {

/// Adds the edits that give the source the cells, connections and blockages of `edited`, and the
/// entries, with their wires, of the nets that `NETS` lacks.
void addNetlistEdits(const LoadedDesign& loaded, const Design& edited,
                     std::vector<TextEdit>& edits);

}  // namespace mikami
