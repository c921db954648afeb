#include "router/search/strategy.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

using Names = std::vector<std::string_view>;

/// Calls `visit(key, member, names)` on each setting. The names are in the order of its enum.
template <class Visit>
void forEachSetting(Visit visit) {
  visit("search", &Strategy::search,
        Names{nameOf(SearchKind::kCheapest), nameOf(SearchKind::kMikami)});
  visit("rows", &Strategy::rows, Names{"thread", "warp", "adaptive"});
  visit("probes", &Strategy::probes, Names{"plain", "active", "packed"});
  visit("bound", &Strategy::bound, Names{"none", "guess"});
  visit("memory", &Strategy::memory, Names{"linear", "pitched", "shared"});
  visit("launch", &Strategy::launch, Names{"single", "batched"});
  visit("sharing", &Strategy::sharing, Names{"1", "2", "4", "8", "16"});
  visit("boundary", &Strategy::boundary, Names{"none", "box", "corridor"});
  visit("order", &Strategy::order, Names{"input", "shortest", "longest", "congested"});
}

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

void apply(std::string_view setting, Strategy& strategy) {
  const size_t equals = std::min(setting.find('='), setting.size());
  const std::string_view wanted = trimmed(setting.substr(0, equals));
  const std::string_view value = trimmed(setting.substr(std::min(equals + 1, setting.size())));
  Names keys;
  forEachSetting([&]<class Enum>(std::string_view key, Enum Strategy::*member, const Names& names) {
    keys.push_back(key);
    if (key != wanted) return;
    const auto found = std::ranges::find(names, value);
    if (found == names.end()) {
      throw InputError(
          fmt::format("{} must be one of {}, not '{}'", key, fmt::join(names, ", "), value));
    }
    strategy.*member = static_cast<Enum>(found - names.begin());
  });
  if (std::ranges::find(keys, wanted) == keys.end()) {
    throw InputError(fmt::format("'{}' is not one of the keys {}", wanted, fmt::join(keys, ", ")));
  }
}

}  // namespace

Strategy withSettings(Strategy strategy, std::string_view settings) {
  while (!settings.empty()) {
    const size_t comma = std::min(settings.find(','), settings.size());
    apply(settings.substr(0, comma), strategy);
    settings.remove_prefix(std::min(comma + 1, settings.size()));
  }
  return strategy;
}

std::string settingsOf(const Strategy& strategy, const Strategy& base) {
  std::vector<std::string> settings;
  forEachSetting([&](std::string_view key, auto member, const Names& names) {
    if (strategy.*member == base.*member) return;
    settings.push_back(fmt::format("{}={}", key, names[static_cast<size_t>(strategy.*member)]));
  });
  return fmt::to_string(fmt::join(settings, ","));
}

std::string strategyChoices() {
  std::vector<std::string> lines;
  forEachSetting([&](std::string_view key, auto /*member*/, const Names& names) {
    lines.push_back(fmt::format("{}={}", key, fmt::join(names, "|")));
  });
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace mikami
