#pragma once

#include <string>

#include "io/def/def_source.hpp"
#include "io/def/text_edits.hpp"
#include "router/model/design.hpp"

namespace mikami {

/// Adds to `VIAS` the generated vias that the routing uses.
void addViaEdits(const Design& design, const DefSource& source, const Routing& routing,
                 std::string_view newline, std::vector<TextEdit>& edits);

/// What adds the routing to the source's nets, and the generated vias in use to `VIAS`.
std::vector<TextEdit> routingEdits(const Design& design, const DefSource& source,
                                   const Routing& routing);

}  // namespace mikami
