#include "io/lef/spacing_reader.hpp"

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
  if (words.accept("PARALLELEDGE")) {
    if (!words.atNumber()) return false;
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

bool readSpacing(RuleWords& words, Layer& layer) {
  BasicRules& rules = layer.rules.basic;
  const Coord space = words.length();
  if (words.atEnd()) {
    rules.spacing = std::max(rules.spacing, space);
    return true;
  }
  if (words.accept("RANGE")) return readRange(words, space, rules);
  if (words.accept("ENDOFLINE")) return readEndOfLine(words, space, rules);
  if (words.accept("CENTERTOCENTER")) {
    if (!words.atEnd()) return false;
    rules.centreSpacing = std::max(rules.centreSpacing, space);
    return true;
  }
  if (!words.accept("SAMENET")) return false;
  // An allowance for supply nets alone is not taken: the full spacing is always safe.
  if (words.accept("PGONLY")) return words.atEnd();
  if (words.atEnd()) rules.sameNetSpacing = space;
  return words.atEnd();
}

bool readSpacingTable(RuleWords& words, Layer& layer) {
  BasicRules rules = layer.rules.basic;
  if (!words.accept("PARALLELRUNLENGTH") || rules.tableRows > 0) return false;
  do {
    if (rules.tableColumns == BasicRules::kMaxTableSide) return false;
    rules.tableRunLengths[rules.tableColumns++] = words.length();
  } while (words.atNumber());
  while (words.accept("WIDTH")) {
    if (rules.tableRows == BasicRules::kMaxTableSide) return false;
    rules.tableWidths[rules.tableRows] = words.length();
    if (!words.atEnd() && !words.atNumber()) return false;
    for (int column = 0; column < rules.tableColumns; ++column) {
      rules.table[rules.tableRows][column] = words.length();
    }
    ++rules.tableRows;
  }
  if (!words.atEnd()) return false;
  layer.rules.basic = rules;
  return true;
}

}  // namespace mikami
