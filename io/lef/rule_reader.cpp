#include "io/lef/rule_reader.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "io/lef/rule_words.hpp"
#include "io/lef/spacing_reader.hpp"

namespace mikami {
namespace {

using namespace std::string_view_literals;

/// Statements that restrict no horizontal or vertical shape.
constexpr std::array kFacts = {"CAPACITANCE"sv,     "CAPMULTIPLIER"sv,     "DIAGMINEDGELENGTH"sv,
                               "DIAGPITCH"sv,       "DIAGSPACING"sv,       "DIAGWIDTH"sv,
                               "EDGECAPACITANCE"sv, "FILLACTIVESPACING"sv, "HEIGHT"sv,
                               "PREFERENCLOSURE"sv, "RESISTANCE"sv,        "SHRINKAGE"sv,
                               "THICKNESS"sv,       "WIREEXTENSION"sv,     "LEF58_PITCH"sv,
                               "LEF58_TYPE"sv,      "LEF58_BACKSIDE"sv};

void addOnce(std::vector<std::string>& names, const std::string& name) {
  if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

bool isBeyondGeometry(std::string_view keyword) {
  return std::ranges::any_of(std::array{"ANTENNA"sv, "DENSITY"sv, "CURRENTDEN"sv},
                             [&](auto part) { return keyword.find(part) != std::string::npos; });
}

bool readGeometricRule(std::string_view keyword, RuleWords& words, Layer& layer) {
  if (keyword == "SPACING") return readSpacing(words, layer);
  if (keyword == "SPACINGTABLE") return readSpacingTable(words, layer);
  if (keyword == "MINWIDTH") {
    layer.rules.basic.minWidth = words.length();
    return words.atEnd();
  }
  if (keyword == "AREA") {
    layer.rules.basic.minArea = words.area();
    return words.atEnd();
  }
  return false;
}

}  // namespace

void readLayerRule(std::span<const std::string_view> words, int32_t unitsPerMicron, Layer& layer) {
  RuleWords rule(words, unitsPerMicron);
  if (rule.atEnd()) return;
  const bool isProperty = rule.accept("PROPERTY");
  const std::string keyword = upperCase(rule.word());
  if (isProperty && !keyword.starts_with("LEF5")) return;
  if (std::ranges::find(kFacts, keyword) != kFacts.end()) return;
  if (isBeyondGeometry(keyword)) {
    addOnce(layer.rules.unchecked, keyword);
  } else if (!readGeometricRule(keyword, rule, layer)) {
    addOnce(layer.rules.unknown, isProperty ? keyword : rule.form());
  }
}

}  // namespace mikami
