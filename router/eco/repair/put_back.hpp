#pragma once

#include "router/eco/repair/rip_up.hpp"
#include "router/eco/repair/workbench.hpp"

namespace mikami {

/// Gives nets their old wires again where moving them has gained nothing: those that made way, if
/// there turns out to be room, and those that are no better off than in `before`.
void putBack(const Workbench& bench, const TakenNets& taken, const Verdict& before);

}  // namespace mikami
