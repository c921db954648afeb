#include "io/lef/rule_reader.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "io/lef/rule_statements.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

using namespace std::string_view_literals;

/// Statements that restrict no horizontal or vertical shape.
constexpr std::array kFacts = {
    "CAPACITANCE"sv,   "CAPMULTIPLIER"sv,   "DIAGMINEDGELENGTH"sv, "DIAGPITCH"sv,
    "DIAGSPACING"sv,   "DIAGWIDTH"sv,       "EDGECAPACITANCE"sv,   "FILLACTIVESPACING"sv,
    "HEIGHT"sv,        "PREFERENCLOSURE"sv, "RESISTANCE"sv,        "SHRINKAGE"sv,
    "WIREEXTENSION"sv, "LEF58_PITCH"sv,     "LEF58_TYPE"sv,        "LEF58_BACKSIDE"sv};

void addOnce(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

bool isBeyondGeometry(std::string_view keyword) {
  return std::ranges::any_of(std::array{"ANTENNA"sv, "DENSITY"sv, "CURRENTDEN"sv},
                             [&](auto part) { return keyword.find(part) != std::string::npos; });
}

struct Statement {
  std::string_view keyword;
  bool (*read)(RuleWords&, LayerRules&);
};

constexpr std::array kMetalStatements = {
    Statement{"AREA", readArea},
    Statement{"CORNERSPACING", readCornerSpacing},
    Statement{"EOLKEEPOUT", readKeepOut},
    Statement{"MAXWIDTH", readMaxWidth},
    Statement{"MINENCLOSEDAREA", readEnclosedArea},
    Statement{"MINIMUMCUT", readMinimumCut},
    Statement{"MINSIZE", readMinSize},
    Statement{"MINSTEP", readMinStep},
    Statement{"MINWIDTH", readMinWidth},
    Statement{"RECTONLY", readRectOnly},
    Statement{"RIGHTWAYONGRIDONLY", readRightWayOnGridOnly},
    Statement{"SPACING", readSpacing},
    Statement{"SPACINGTABLE", readRunLengthTable},
    Statement{"WIDTHTABLE", readWidthTable},
};

constexpr std::array kCutStatements = {
    Statement{"ARRAYSPACING", readArraySpacing}, Statement{"CUTCLASS", readCutClass},
    Statement{"ENCLOSURE", readEnclosure},       Statement{"EOLENCLOSURE", readLineEndEnclosure},
    Statement{"SPACING", readCutSpacing},        Statement{"SPACINGTABLE", readCutClassTable},
};

bool readStatement(RuleWords& words, Layer& layer) {
  const auto known = layer.isCut ? std::span<const Statement>(kCutStatements) : kMetalStatements;
  for (const Statement& statement : known) {
    if (words.accept(statement.keyword)) return statement.read(words, layer.rules);
  }
  return false;
}

/// Splits the value of a property into statements and words, and leaves out its comments.
std::vector<std::vector<std::string_view>> statementsOf(std::string_view text) {
  std::vector<std::vector<std::string_view>> statements(1);
  for (size_t at = 0; at < text.size();) {
    const size_t end = text[at] == '#' ? text.find('\n', at) : text.find_first_of(" \t\r\n;", at);
    if (text[at] == ';') statements.emplace_back();
    if (text[at] != '#' && end != at) statements.back().push_back(text.substr(at, end - at));
    at = end == at ? at + 1 : end;
  }
  std::erase_if(statements, [](const auto& words) { return words.empty(); });
  return statements;
}

/// Properties have many more options than are known here, so one that cannot be read is an
/// unknown rule and no error.
void readProperty(const std::string& name, std::string_view value, int32_t unitsPerMicron,
                  Layer& layer) {
  for (const std::vector<std::string_view>& statement : statementsOf(value)) {
    RuleWords words(statement, unitsPerMicron);
    try {
      if (!readStatement(words, layer)) addOnce(layer.rules.unknown, name);
    } catch (const InputError&) {
      addOnce(layer.rules.unknown, name);
    }
  }
}

}  // namespace

void readLayerRule(std::span<const std::string_view> words, int32_t unitsPerMicron, Layer& layer) {
  if (words.empty()) return;
  RuleWords head(words, unitsPerMicron);
  const bool isProperty = head.accept("PROPERTY");
  const std::string keyword = upperCase(head.word());
  if (isProperty && !keyword.starts_with("LEF5")) return;
  if (std::ranges::find(kFacts, keyword) != kFacts.end()) return;
  RuleWords rule(words, unitsPerMicron);
  if (keyword == "THICKNESS") {
    layer.rules.antenna.thickness = head.number();
  } else if (isBeyondGeometry(keyword)) {
    if (!readAntennaRule(rule, layer.rules)) addOnce(layer.rules.unchecked, keyword);
  } else if (isProperty) {
    readProperty(keyword, head.word(), unitsPerMicron, layer);
  } else if (!readStatement(rule, layer)) {
    addOnce(layer.rules.unknown, rule.form());
  }
}

}  // namespace mikami
