#pragma once

#include "io/lef/library.hpp"
#include "router/model/wiring.hpp"

namespace mikami::def {

/// Reads the paths after a `+ ROUTED` or the like in `NETS`. A net may name its rule after its
/// wires, so these are not complete until `applyWireRule`.
void readRegularWiring(Tokenizer& tokens, const Library& library, Wiring& wiring);

/// Gives the wires the widths and extensions that their paths left to the net's rule.
void applyWireRule(const Technology& tech, WireRuleId rule, Wiring& wiring);

/// Reads one clause of `SPECIALNETS`, from its keyword on. False if it is not about wiring.
bool readSpecialWiring(Tokenizer& tokens, const Library& library, Wiring& wiring);

}  // namespace mikami::def
