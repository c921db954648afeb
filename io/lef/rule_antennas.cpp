#include <algorithm>

#include "io/lef/rule_statements.hpp"

namespace mikami {
namespace {

struct RatioKeywords {
  std::string_view withoutDiffusion;
  std::string_view withDiffusion;
};

/// In the order of `AntennaRules::Measure`.
constexpr std::array<RatioKeywords, AntennaRules::kMeasures> kRatios = {{
    {"ANTENNAAREARATIO", "ANTENNADIFFAREARATIO"},
    {"ANTENNASIDEAREARATIO", "ANTENNADIFFSIDEAREARATIO"},
    {"ANTENNACUMAREARATIO", "ANTENNACUMDIFFAREARATIO"},
    {"ANTENNACUMSIDEAREARATIO", "ANTENNACUMDIFFSIDEAREARATIO"},
}};

/// Reads a number, or `PWL ( ( area ratio ) ... )` with rising areas.
bool readFunction(RuleWords& words, std::vector<AntennaLimit::Knot>& function) {
  if (words.atNumber()) return setIfWhole(words, {{0, words.number()}}, function);
  if (!words.accept("PWL") || !words.accept("(")) return false;
  std::vector<AntennaLimit::Knot> knots;
  while (words.accept("(")) {
    knots.push_back({words.number(), words.number()});
    words.expect(")");
  }
  const bool isRising = std::ranges::is_sorted(knots, {}, &AntennaLimit::Knot::diffusionArea);
  return isRising && words.accept(")") && setIfWhole(words, knots, function);
}

}  // namespace

bool readAntennaRule(RuleWords& words, LayerRules& rules) {
  AntennaRules& antenna = rules.antenna;
  if (words.accept("ANTENNAMODEL")) {
    antenna.isAtOtherOxide = !words.accept("OXIDE1");
    return !antenna.isAtOtherOxide;
  }
  if (antenna.isAtOtherOxide) return false;
  if (words.accept("ANTENNAGATEPLUSDIFF")) {
    return setIfWhole(words, words.number(), antenna.gatePlusDiff);
  }
  for (size_t i = 0; i < kRatios.size(); ++i) {
    AntennaLimit& limit = antenna.limits[i];
    if (words.accept(kRatios[i].withDiffusion)) return readFunction(words, limit.withDiffusion);
    if (words.accept(kRatios[i].withoutDiffusion)) {
      return setIfWhole(words, words.number(), limit.withoutDiffusion);
    }
  }
  return false;
}

}  // namespace mikami
