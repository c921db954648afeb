#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace mikami {

enum class SearchKind : uint8_t {
  kCheapest,  ///< Probes that carry a cost.
  kMikami,    ///< The classic search for the fewest bends.
};

inline std::string_view nameOf(SearchKind kind) {
  return kind == SearchKind::kMikami ? "mikami" : "cheapest";
}

/// Who probes a row. Under `kAdaptive` the number of active lines decides, for columns too.
enum class RowMapping : uint8_t { kThread, kWarp, kAdaptive };

enum class ProbeStyle : uint8_t {
  kPlain,   ///< Every cell of every line, at every level.
  kActive,  ///< Every cell of the lines that have something new. The other lanes idle.
  kPacked,  ///< Those lines on consecutive lanes, and only the stretches that can change.
};

/// What the cheapest search prunes by until it has found a path.
enum class FirstBound : uint8_t { kNone, kGuess };

/// Where a search's labels lie on a GPU. Those that shared memory cannot hold lie in global memory.
enum class StateMemory : uint8_t { kLinear, kPitched, kShared };

enum class Launching : uint8_t { kSingle, kBatched };

/// The most searches that share a multiprocessor. With more, each thread takes more lines.
enum class Sharing : uint8_t { kOne, kTwo, kFour, kEight, kSixteen };

enum class Boundary : uint8_t {
  kNone,      ///< Every window is the whole grid.
  kBox,       ///< The connection's box and a margin, which doubles after a failure.
  kCorridor,  ///< The same, but a long connection goes box by box along a coarse route.
};

enum class NetRanking : uint8_t { kInput, kShortest, kLongest, kCongested };

/// How to search. Only `search`, `boundary` and `order` can change a route. docs/profile.md has the
/// measurements behind the defaults.
struct Strategy {
  SearchKind search = SearchKind::kCheapest;
  RowMapping rows = RowMapping::kAdaptive;
  ProbeStyle probes = ProbeStyle::kPacked;
  FirstBound bound = FirstBound::kGuess;
  StateMemory memory = StateMemory::kShared;
  Launching launch = Launching::kBatched;
  Sharing sharing = Sharing::kSixteen;
  Boundary boundary = Boundary::kCorridor;
  NetRanking order = NetRanking::kShortest;

  friend bool operator==(const Strategy&, const Strategy&) = default;
};

/// Applies settings such as `rows=warp,probes=plain`. Throws `InputError`, with the choices.
Strategy withSettings(Strategy strategy, std::string_view settings);

/// The settings that turn `base` into `strategy`; empty if the two are equal.
std::string settingsOf(const Strategy& strategy, const Strategy& base);

/// Every key with its values, one to a line.
std::string strategyChoices();

}  // namespace mikami
