#pragma once

#include <vector>

#include "router/check/checker.hpp"
#include "router/check/fixed_layout.hpp"

namespace mikami {

/// Where a pin that `NETS` lists touches fixed metal of another net, as when cells overlap. No
/// wire causes such a short, but the net has it however it is routed.
std::vector<Violation> findPinShorts(const FixedLayout& layout);

}  // namespace mikami
