#pragma once

#include "io/lef/rule_words.hpp"
#include "router/rules/layer_rules.hpp"

// Each function takes the words after its rule's keyword. For a form that the checker does not
// know it returns false, and leaves the rules as they were.

namespace mikami {

bool readSpacing(RuleWords& words, LayerRules& rules);
bool readRunLengthTable(RuleWords& words, LayerRules& rules);
bool readCornerSpacing(RuleWords& words, LayerRules& rules);
bool readKeepOut(RuleWords& words, LayerRules& rules);

bool readArea(RuleWords& words, LayerRules& rules);
bool readEnclosedArea(RuleWords& words, LayerRules& rules);
bool readMinWidth(RuleWords& words, LayerRules& rules);
bool readMaxWidth(RuleWords& words, LayerRules& rules);
bool readMinSize(RuleWords& words, LayerRules& rules);
bool readMinStep(RuleWords& words, LayerRules& rules);
bool readMinimumCut(RuleWords& words, LayerRules& rules);
bool readWidthTable(RuleWords& words, LayerRules& rules);
bool readRectOnly(RuleWords& words, LayerRules& rules);
bool readRightWayOnGridOnly(RuleWords& words, LayerRules& rules);

bool readCutSpacing(RuleWords& words, LayerRules& rules);
bool readCutClass(RuleWords& words, LayerRules& rules);
bool readCutClassTable(RuleWords& words, LayerRules& rules);
bool readArraySpacing(RuleWords& words, LayerRules& rules);
bool readEnclosure(RuleWords& words, LayerRules& rules);
bool readLineEndEnclosure(RuleWords& words, LayerRules& rules);

/// This one takes the keyword too.
bool readAntennaRule(RuleWords& words, LayerRules& rules);

/// Adds the rule to the list if no word is left over.
template <class Rule>
bool addIfWhole(const RuleWords& words, Rule rule, std::vector<Rule>& list) {
  if (words.atEnd()) list.push_back(std::move(rule));
  return words.atEnd();
}

/// Stores the value if no word is left over.
template <class Value>
bool setIfWhole(const RuleWords& words, Value value, Value& place) {
  if (words.atEnd()) place = value;
  return words.atEnd();
}

}  // namespace mikami
