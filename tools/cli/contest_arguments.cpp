#include "tools/cli/contest_arguments.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string_view>

namespace mikami {
namespace {

constexpr std::array<std::string_view, 6> kContestOptions = {"-lef",     "-def", "-guide",
                                                             "-threads", "-tat", "-output"};

/// `-tat` is when the contest kills the process. The rest is for the last pass, the check and the
/// output.
constexpr double kShareForRouting = 0.9;

bool isContestOption(std::string_view word) {
  return std::ranges::count(kContestOptions, word) != 0;
}

/// What is no number is left for `--time-limit` to refuse.
std::string routingSeconds(const std::string& allowed) {
  double seconds = 0;
  const char* last = allowed.data() + allowed.size();
  const auto [end, error] = std::from_chars(allowed.data(), last, seconds);
  const bool isValid = error == std::errc() && end == last && seconds >= 0;
  return isValid ? std::to_string(seconds * kShareForRouting) : allowed;
}

}  // namespace

std::vector<std::string> fromContestArguments(std::vector<std::string> words) {
  if (words.empty() || !isContestOption(words.front())) return words;
  for (size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "-tat") {
      words[i] = "--time-limit";
      if (++i < words.size()) words[i] = routingSeconds(words[i]);
    } else if (isContestOption(words[i])) {
      words[i].insert(words[i].begin(), '-');
      ++i;
    }
  }
  words.insert(words.begin(), "route");
  return words;
}

}  // namespace mikami
