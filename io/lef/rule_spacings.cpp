#include "io/lef/rule_statements.hpp"

namespace mikami {
namespace {

bool readRange(RuleWords& words, Coord space, BasicRules& rules) {
  const RangeRule rule{space, words.length(), words.length()};
  if (!words.atEnd() || rules.rangeCount == BasicRules::kMaxListed) return false;
  rules.ranges[rules.rangeCount++] = rule;
  return true;
}

bool readEndOfLine(RuleWords& words, Coord space, BasicRules& rules) {
  EndOfLineRule rule{.space = space, .width = words.length()};
  if (!words.accept("WITHIN")) return false;
  rule.within = words.length();
  if (words.accept("ENDTOEND")) rule.endToEndSpace = words.length();
  if (words.accept("PARALLELEDGE")) {
    rule.parallelSpace = words.length();
    words.expect("WITHIN");
    rule.parallelWithin = words.length();
    rule.parallelEdges = words.accept("TWOEDGES") ? 2 : 1;
  }
  if (!words.atEnd() || rules.endOfLineCount == BasicRules::kMaxListed) return false;
  rules.endOfLines[rules.endOfLineCount++] = rule;
  return true;
}

}  // namespace

bool readSpacing(RuleWords& words, LayerRules& rules) {
  BasicRules& basic = rules.basic;
  const Coord space = words.length();
  if (words.accept("RANGE")) return readRange(words, space, basic);
  if (words.accept("ENDOFLINE")) return readEndOfLine(words, space, basic);
  if (!words.accept("SAMENET")) {
    return setIfWhole(words, std::max(basic.spacing, space), basic.spacing);
  }
  // An allowance for supply nets alone is not taken: the full spacing is always safe.
  if (words.accept("PGONLY")) return words.atEnd();
  return setIfWhole(words, space, basic.sameNetSpacing);
}

bool readRunLengthTable(RuleWords& words, LayerRules& rules) {
  BasicRules basic = rules.basic;
  if (!words.accept("PARALLELRUNLENGTH") || basic.tableRows > 0) return false;
  do {
    if (basic.tableColumns == BasicRules::kMaxTableSide) return false;
    basic.tableRunLengths[basic.tableColumns++] = words.length();
  } while (words.atNumber());
  while (words.accept("WIDTH")) {
    if (basic.tableRows == BasicRules::kMaxTableSide) return false;
    basic.tableWidths[basic.tableRows] = words.length();
    for (int column = 0; column < basic.tableColumns; ++column) {
      basic.table[basic.tableRows][column] = words.length();
    }
    ++basic.tableRows;
  }
  return setIfWhole(words, basic, rules.basic);
}

bool readCornerSpacing(RuleWords& words, LayerRules& rules) {
  if (!words.accept("CONVEXCORNER")) return false;
  CornerSpacingRule rule;
  // `CORNERONLY` would exempt some corners. OpenROAD exempts none, so that is the safe reading.
  if (words.accept("CORNERONLY")) words.length();
  rule.isEuclidean = words.accept("CORNERTOCORNER");
  if (words.accept("EXCEPTEOL")) rule.exceptEndWidth = words.length();
  while (words.accept("WIDTH")) {
    const Coord width = words.length();
    words.expect("SPACING");
    rule.rows.push_back({width, words.length()});
  }
  return !rule.rows.empty() && addIfWhole(words, rule, rules.metal.cornerSpacings);
}

bool readKeepOut(RuleWords& words, LayerRules& rules) {
  const Coord width = words.length();
  words.expect("EXTENSION");
  const KeepOutRule rule{width, words.length(), words.length(), words.length(),
                         words.accept("CORNERONLY")};
  return addIfWhole(words, rule, rules.metal.keepOuts);
}

}  // namespace mikami
