#include <algorithm>

#include "io/lef/rule_statements.hpp"

namespace mikami {
namespace {

CutClassId classNamed(const CutRules& rules, std::string_view name) {
  const auto found = std::ranges::find(rules.classes, name, &CutClass::name);
  if (found == rules.classes.end()) return CutClassId::kNone;
  return static_cast<CutClassId>(found - rules.classes.begin());
}

/// Reads `[CUTCLASS name] [ABOVE | BELOW]`; false if there is no such class.
bool readEnclosureScope(RuleWords& words, const CutRules& rules, EnclosureRule& rule) {
  if (words.accept("CUTCLASS")) {
    rule.cutClass = classNamed(rules, words.word());
    if (rule.cutClass == CutClassId::kNone) return false;
  }
  rule.isBelow = !words.accept("ABOVE");
  rule.isAbove = !words.accept("BELOW");
  return true;
}

/// Reads the columns' names and the rows; nothing if a name is not that of a class.
std::vector<CutClassSpacing> readClassEntries(RuleWords& words, const CutRules& rules,
                                              Coord usual) {
  std::vector<CutClassId> columns;
  while (!words.atNumber() && !words.sees("-")) columns.push_back(classNamed(rules, words.word()));
  if (columns.size() < 2 || std::ranges::count(columns, CutClassId::kNone) > 0) return {};
  // The last name is that of the first row.
  CutClassId row = columns.back();
  columns.pop_back();
  const auto entry = [&] { return words.accept("-") ? usual : words.length(); };
  std::vector<CutClassSpacing> entries;
  while (row != CutClassId::kNone) {
    for (const CutClassId column : columns) entries.push_back({row, column, entry(), entry()});
    if (words.atEnd()) return entries;
    row = classNamed(rules, words.word());
  }
  return {};
}

}  // namespace

bool readCutSpacing(RuleWords& words, LayerRules& rules) {
  BasicRules& basic = rules.basic;
  const Coord space = words.length();
  const bool isCentreToCentre = words.accept("CENTERTOCENTER");
  if (words.accept("ADJACENTCUTS")) {
    const int32_t count = words.count();
    words.expect("WITHIN");
    const AdjacentCutsRule rule{space, count, words.length(), isCentreToCentre};
    // An allowance for supply nets alone is not taken: the full spacing is always safe.
    words.accept("EXCEPTSAMEPGNET");
    return addIfWhole(words, rule, rules.cut.adjacentCuts);
  }
  if (!isCentreToCentre && words.accept("SAMENET")) {
    return setIfWhole(words, space, basic.sameNetSpacing);
  }
  Coord& place = isCentreToCentre ? basic.centreSpacing : basic.spacing;
  return setIfWhole(words, std::max(place, space), place);
}

bool readCutClass(RuleWords& words, LayerRules& rules) {
  CutClass cutClass{std::string(words.word())};
  words.expect("WIDTH");
  const Coord width = words.length();
  const Coord length = words.accept("LENGTH") ? words.length() : width;
  cutClass.width = std::min(width, length);
  cutClass.length = std::max(width, length);
  if (words.accept("CUTS")) cutClass.cuts = words.count();
  return addIfWhole(words, cutClass, rules.cut.classes);
}

bool readCutClassTable(RuleWords& words, LayerRules& rules) {
  const Coord usual = words.accept("DEFAULT") ? words.length() : 0;
  if (!words.accept("CUTCLASS")) return false;
  const std::vector<CutClassSpacing> entries = readClassEntries(words, rules.cut, usual);
  if (entries.empty()) return false;
  const size_t classes = rules.cut.classes.size();
  const bool isComplete = entries.size() == classes * classes;
  Coord least = isComplete ? kMaxCoord : usual;
  for (const CutClassSpacing& e : entries) least = std::min({least, e.diagonal, e.sideBySide});
  // Classes that the table leaves out would need the default as an entry of their own.
  if (!isComplete && least < usual) return false;
  rules.basic.spacing = std::max(rules.basic.spacing, least);
  for (const CutClassSpacing& entry : entries) {
    if (std::max(entry.diagonal, entry.sideBySide) > least) {
      rules.cut.classSpacings.push_back(entry);
    }
  }
  return true;
}

bool readArraySpacing(RuleWords& words, LayerRules& rules) {
  words.accept("LONGARRAY");
  if (!words.accept("CUTSPACING")) return false;
  CutArrayRule rule{words.length(), kMaxCoord};
  do {
    words.expect("ARRAYCUTS");
    rule.side = std::min(rule.side, words.count());
    words.expect("SPACING");
    // Only then does it not matter where one array ends and the next begins.
    if (words.length() != rule.space) return false;
  } while (words.sees("ARRAYCUTS"));
  return addIfWhole(words, rule, rules.cut.arrays);
}

bool readEnclosure(RuleWords& words, LayerRules& rules) {
  EnclosureRule rule;
  if (!readEnclosureScope(words, rules.cut, rule)) return false;
  if (words.accept("EOL")) {
    rule.form = EnclosureRule::Form::kLineEnd;
    rule.width = words.length();
  } else if (words.accept("END")) {
    rule.form = EnclosureRule::Form::kEndAndSide;
  }
  rule.first = words.length();
  if (rule.form == EnclosureRule::Form::kEndAndSide) words.expect("SIDE");
  rule.second = words.length();
  if (rule.form != EnclosureRule::Form::kLineEnd && words.accept("WIDTH")) {
    rule.width = words.length();
  }
  return addIfWhole(words, rule, rules.cut.enclosures);
}

bool readLineEndEnclosure(RuleWords& words, LayerRules& rules) {
  EnclosureRule rule{.form = EnclosureRule::Form::kLineEnd, .width = words.length()};
  if (!readEnclosureScope(words, rules.cut, rule)) return false;
  rule.first = words.length();
  return addIfWhole(words, rule, rules.cut.enclosures);
}

}  // namespace mikami
