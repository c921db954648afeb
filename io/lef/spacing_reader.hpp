#pragma once

#include "io/lef/rule_words.hpp"
#include "router/model/technology.hpp"

namespace mikami {

// Each takes the words after its keyword, and returns false for a form that is not checked.
bool readSpacing(RuleWords& words, Layer& layer);
bool readSpacingTable(RuleWords& words, Layer& layer);

}  // namespace mikami
