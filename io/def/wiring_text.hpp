#pragma once

#include <string>
#include <string_view>

#include "router/model/design.hpp"

namespace mikami {

/// Appends `+ ROUTED ... NEW ...` for a net, each path on a new line. Throws `std::logic_error`
/// for wiring that DEF cannot express: a length between its units, or a width of no rule.
void appendWiringText(const Design& design, NetId net, const Wiring& wiring,
                      std::string_view newline, std::string& text);

/// Appends an entry of `VIAS`, as whole lines.
void appendViaText(const Design& design, const Via& via, std::string_view newline,
                   std::string& text);

}  // namespace mikami
