#pragma once

#include <string>
#include <string_view>

namespace mikami {

/// The header and the `NETS` of a routed DEF, with those of its vias and non-default rules that the
/// input lacks. It is for a tool that holds the input already, and would define the rest twice.
std::string wiresOnlyDef(std::string_view input, std::string_view routed);

}  // namespace mikami
