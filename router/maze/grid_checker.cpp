#include "router/maze/grid_checker.hpp"

#include <array>
#include <cstdlib>

namespace mikami {
namespace {

class GridChecker {
 public:
  explicit GridChecker(const GridBenchmark& benchmark)
      : benchmark_(benchmark), owners_(benchmark.cellCount(), kNobody), isUsed_(owners_.size()) {
    for (int32_t net = 0; net < std::ssize(benchmark.nets); ++net) {
      owners_[benchmark.indexOf(benchmark.nets[net].from)] = net;
      owners_[benchmark.indexOf(benchmark.nets[net].to)] = net;
    }
  }

  GridVerdict run(const GridRouting& routing) {
    for (int32_t net = 0; net < std::ssize(routing); ++net) {
      const size_t before = verdict_.violations.size();
      checkEnds(net, routing[net]);
      for (size_t i = 0; i < routing[net].size(); ++i) checkEntry(net, routing[net], i);
      verdict_.routedNets += verdict_.violations.size() == before ? 1 : 0;
    }
    verdict_.cost +=
        verdict_.bends * benchmark_.bendPenalty + verdict_.vias * benchmark_.viaPenalty;
    return std::move(verdict_);
  }

 private:
  static constexpr int32_t kNobody = -1;

  void checkEnds(int32_t net, const GridPath& path) {
    const GridNet& pins = benchmark_.nets[net];
    const auto runs = [&path](GridCell from, GridCell to) {
      return !path.empty() && path.front() == from && path.back() == to;
    };
    if (runs(pins.from, pins.to) || runs(pins.to, pins.from)) return;
    const bool hasFirst = !path.empty() && (path.front() == pins.from || path.back() == pins.from);
    verdict_.violations.push_back({GridFault::kOpen, hasFirst ? pins.to : pins.from, net});
  }

  /// True if entry `i` may follow those before it.
  static bool follows(const GridPath& path, size_t i) {
    const GridCell cell = path[i];
    const GridCell last = path[i - 1];
    const int distance = std::abs(cell.x - last.x) + std::abs(cell.y - last.y);
    if (cell.isVia()) return distance == 0 && !last.isVia();
    if (last.isVia()) return distance == 0 && i >= 2 && path[i - 2].layer != cell.layer;
    return distance == 1 && cell.layer == last.layer;
  }

  void checkEntry(int32_t net, const GridPath& path, size_t i) {
    const GridCell cell = path[i];
    if (i > 0 && !follows(path, i)) verdict_.violations.push_back({GridFault::kGap, cell, net});
    if (cell.isVia()) {
      ++verdict_.vias;
      return;
    }
    occupy(net, cell);
    if (i < 2 || path[i - 1].layer != cell.layer || path[i - 2].layer != cell.layer) return;
    verdict_.bends += path[i - 2].x != cell.x && path[i - 2].y != cell.y ? 1 : 0;
  }

  void occupy(int32_t net, GridCell cell) {
    const size_t index = benchmark_.indexOf(cell);
    ++verdict_.cells;
    verdict_.cost += benchmark_.isBlocked(cell) ? 1 : benchmark_.costs[index];
    int32_t& owner = owners_[index];
    if (owner != kNobody && owner != net) {
      verdict_.violations.push_back({GridFault::kShort, cell, net, owner});
    } else if (owner == kNobody && benchmark_.isBlocked(cell)) {
      verdict_.violations.push_back({GridFault::kBlocked, cell, net});
    } else {
      if (isUsed_[index]) verdict_.violations.push_back({GridFault::kLoop, cell, net});
      isUsed_[index] = true;
      owner = net;
    }
  }

  const GridBenchmark& benchmark_;
  std::vector<int32_t> owners_;
  std::vector<bool> isUsed_;
  GridVerdict verdict_;
};

}  // namespace

std::string_view nameOf(GridFault fault) {
  constexpr std::array<std::string_view, 5> kNames{"Open", "Gap", "Blocked", "Short", "Loop"};
  return kNames.at(static_cast<size_t>(fault));
}

GridVerdict checkGrid(const GridBenchmark& benchmark, const GridRouting& routing) {
  return GridChecker(benchmark).run(routing);
}

}  // namespace mikami
