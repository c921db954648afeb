#include "io/lef/rule_statements.hpp"

namespace mikami {

bool readArea(RuleWords& words, LayerRules& rules) {
  return setIfWhole(words, std::max(rules.basic.minArea, words.area()), rules.basic.minArea);
}

bool readEnclosedArea(RuleWords& words, LayerRules& rules) {
  int64_t& area = rules.metal.minEnclosedArea;
  return setIfWhole(words, std::max(area, words.area()), area);
}

bool readMinWidth(RuleWords& words, LayerRules& rules) {
  return setIfWhole(words, words.length(), rules.basic.minWidth);
}

bool readMaxWidth(RuleWords& words, LayerRules& rules) {
  return setIfWhole(words, words.length(), rules.metal.maxWidth);
}

bool readMinSize(RuleWords& words, LayerRules& rules) {
  std::vector<Point> sizes;
  do {
    sizes.push_back({words.length(), words.length()});
  } while (words.atNumber());
  return setIfWhole(words, sizes, rules.metal.minSizes);
}

bool readMinStep(RuleWords& words, LayerRules& rules) {
  MinStepRule rule{.length = words.length()};
  if (words.accept("INSIDECORNER")) rule.place = MinStepRule::Place::kInsideCorner;
  if (words.accept("OUTSIDECORNER")) rule.place = MinStepRule::Place::kOutsideCorner;
  if (words.accept("STEP")) rule.place = MinStepRule::Place::kStep;
  if (words.accept("LENGTHSUM")) rule.maxLengthSum = words.length();
  if (words.accept("MAXEDGES")) rule.maxEdges = words.count();
  return addIfWhole(words, rule, rules.metal.minSteps);
}

bool readMinimumCut(RuleWords& words, LayerRules& rules) {
  MinimumCutRule rule{.cuts = words.count()};
  words.expect("WIDTH");
  rule.width = words.length();
  if (words.accept("WITHIN")) rule.within = words.length();
  rule.fromBelow = !words.accept("FROMABOVE");
  rule.fromAbove = !words.accept("FROMBELOW");
  return addIfWhole(words, rule, rules.metal.minimumCuts);
}

bool readWidthTable(RuleWords& words, LayerRules& rules) {
  std::vector<Coord> widths;
  do {
    widths.push_back(words.length());
  } while (words.atNumber());
  return setIfWhole(words, widths, rules.metal.widthTable);
}

bool readRectOnly(RuleWords& words, LayerRules& rules) {
  // Pins are fixed shapes, and so exempt in any case.
  words.accept("EXCEPTNONCOREPINS");
  return setIfWhole(words, true, rules.metal.isRectOnly);
}

bool readRightWayOnGridOnly(RuleWords& words, LayerRules& rules) {
  return setIfWhole(words, true, rules.metal.isRightWayOnGridOnly);
}

}  // namespace mikami
