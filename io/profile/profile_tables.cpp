#include "io/profile/profile_tables.hpp"

#include <fmt/format.h>

namespace mikami {
namespace {

using Value = Table::Value;

double medianOf(const std::vector<double>& sorted) {
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

/// Empty if the row has nothing to count or to divide by.
template <class Part, class Whole>
Value ratio(Part part, Whole whole, double scale = 1) {
  if (whole == 0) return {};
  return scale * static_cast<double>(part) / static_cast<double>(whole);
}

std::vector<Value> valuesOf(const Profile& profile, const SearchRow& row, double serialSeconds) {
  const SearchCounts& counts = row.counts;
  const int64_t searches = profile.replayedSearches;
  const auto each = [searches](uint64_t count) { return ratio(count, count > 0 ? searches : 0); };
  const bool isTimed = !row.seconds.empty();
  const double median = isTimed ? medianOf(row.seconds) : 0;
  const uint64_t bytes = counts.globalWords * sizeof(uint32_t);
  return {std::string(nameOf(row.search)),
          row.name,
          std::string(row.isOnGpu ? "GPU" : "CPU"),
          ratio(median, isTimed ? searches : 0, 1e6),
          ratio(isTimed ? row.seconds.back() - row.seconds.front() : 0, median, 100),
          ratio(serialSeconds, median),
          each(counts.cells),
          each(counts.lines),
          each(counts.levels),
          ratio(counts.laneTurns, counts.warpTurns),
          each(counts.atomics),
          ratio(counts.contestedAtomics, counts.atomics, 100),
          ratio(bytes, row.isOnGpu ? searches : 0, 1e-3),
          ratio(bytes, row.isOnGpu ? median * profile.card->bytesPerSecond : 0, 100)};
}

Table tableOf(const Histogram& histogram) {
  Table table{{{"from", "from"}, {"to", "to"}, {"count", "count"}}, {}};
  for (size_t bin = 0; bin < histogram.bins.size(); ++bin) {
    if (table.rows.empty() && histogram.bins[bin] == 0) continue;
    const int64_t stop = int64_t{1} << bin;
    table.rows.push_back({stop / 2, stop - 1, histogram.bins[bin]});
  }
  return table;
}

}  // namespace

Table searchTable(const Profile& profile) {
  Table table{{{"search", "search"},
               {"router", "router or strategy"},
               {"runs_on", "on"},
               {"microseconds", "us"},
               {"spread_percent", "spread %"},
               {"speedup", "speed-up"},
               {"cells", "cells"},
               {"lines", "lines"},
               {"levels", "levels"},
               {"lanes_per_warp", "lanes"},
               {"atomics", "atomics"},
               {"contested_percent", "contested %"},
               {"kilobytes", "kB"},
               {"bandwidth_percent", "bandwidth %"}},
              {}};
  const SearchRow* serial = nullptr;
  for (const SearchRow& row : profile.replay.rows) {
    if (serial == nullptr || serial->search != row.search) serial = &row;
    table.rows.push_back(valuesOf(profile, row, medianOf(serial->seconds)));
  }
  return table;
}

Table routingTable(const Profile& profile) {
  Table table{{{"strategy", "strategy"},
               {"ending", "ending"},
               {"seconds", "seconds"},
               {"passes", "passes"},
               {"searches", "searches"},
               {"windows_regrown", "regrown"},
               {"length", "length, " + profile.unit},
               {"vias", "vias"},
               {"cost", "cost"},
               {"violations", "violations"}},
              {}};
  for (const RoutingRow& row : profile.routings) {
    const RouteEffort& effort = row.effort;
    table.rows.push_back({row.name, std::string(effort.wasStopped ? "cut short" : "finished"),
                          row.seconds, int64_t{effort.passes}, effort.searches,
                          effort.regrownWindows, row.length, row.vias,
                          row.cost ? Value(*row.cost) : Value(), row.violations});
  }
  return table;
}

std::vector<Distribution> distributionsOf(const Profile& profile) {
  const SearchProfile& replay = profile.replay;
  return {{"net_lengths", "Nets by half their box's outline, in " + profile.unit,
           tableOf(profile.netLengths)},
          {"window_cells", "Windows by their cells", tableOf(replay.windowCells)},
          {"line_lengths", "Classic lines by the cells they mark", tableOf(replay.lineLengths)},
          {"levels_needed", "Classic paths by their levels", tableOf(replay.levelsNeeded)}};
}

std::string captionOf(const Profile& profile) {
  return fmt::format(
      "{}: {} of {} searches, of {} cells on average. Median of {} on {}; the CPU back end has {} "
      "threads.",
      profile.input, profile.replayedSearches, profile.searches,
      profile.replayedCells / profile.replayedSearches, profile.repeats,
      profile.card
          ? fmt::format("{} ({:.0f} GB/s)", profile.card->name, profile.card->bytesPerSecond / 1e9)
          : "the CPU alone",
      profile.threads);
}

}  // namespace mikami
