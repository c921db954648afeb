#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "router/assess/blocked_pins.hpp"
#include "router/assess/congestion.hpp"
#include "router/assess/contest_terms.hpp"
#include "router/eco/change.hpp"
#include "router/flow/route_design.hpp"

namespace mikami {

/// All wiring of `NETS`: the input's own and the router's. Lengths are of centre lines.
struct WiringTotals {
  IdVector<LayerId, int64_t> lengthByLayer;
  int64_t length = 0;
  int64_t vias = 0;
};

/// `added` may be empty.
WiringTotals measureWiring(const Design& design, const Routing& added);

enum class StopCause : uint8_t { kTimeLimit, kSignal };

inline std::string_view nameOf(StopCause cause) {
  return cause == StopCause::kTimeLimit ? "time limit" : "signal";
}

/// What the router did to reach its result.
struct RoutingEffort {
  std::string backend;
  int32_t passes = 0;
  int64_t searches = 0;
  int64_t verifiedSearches = 0;
  size_t peakDeviceBytes = 0;
};

/// What an ECO did, and what kept it from doing the rest.
struct ChangeReport {
  std::vector<NetChange> changes;
  std::vector<Hindrance> hindrances;
};

/// What a run has to tell about a design.
struct RunReport {
  WiringTotals wiring;
  ContestTerms terms;
  Verdict verdict;
  std::vector<BlockedPin> blockedPins;  ///< Only of a routing that ran to its end.
  std::vector<CongestedRegion> congestion;
  std::optional<StopCause> cutShortBy;
  std::optional<RoutingEffort> effort;  ///< Absent if the design was only checked.
  std::optional<ChangeReport> eco;
  int32_t threads = 0;
  std::vector<StageTime> stages;
  double seconds = 0;    ///< Of the whole run.
  std::string checksum;  ///< Of the routed DEF.
};

/// The CRC-32 of the text, as eight hexadecimal digits.
std::string checksumOf(std::string_view text);

std::map<std::string_view, int64_t> countByKind(const std::vector<Violation>& violations);

/// The nets that have at least two pins to connect.
int64_t countRoutableNets(const Design& design);

inline double inMicrons(const Technology& tech, int64_t length) {
  return static_cast<double>(length) / tech.unitsPerMicron;
}

}  // namespace mikami
