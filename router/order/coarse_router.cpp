#include "router/order/coarse_router.hpp"

#include <algorithm>

#include "router/parallel/large_pages.hpp"
#include "router/search/a_star.hpp"
#include "router/search/trace_back.hpp"

namespace mikami {
namespace {

/// A connection whose box has more square pitches than this is long. Its windows stay below it.
constexpr int64_t kWindowArea = 6000;
/// What a window takes in around its connection, in pitches.
constexpr int kWindowMargin = 8;
/// How far a coarse path may stray from its connection's box, in coarse cells.
constexpr int kDetourCells = 6;
/// Nets are routed side by side in about this many batches; within one they do not see each other.
constexpr size_t kBatches = 64;
/// A batch keeps the threads busy; where each track counts, nets rather see each other.
constexpr size_t kLeastBatch = 16;
constexpr size_t kLeastBatchOfOnlyWays = 2;
/// Telling whether a net overflows takes about a microsecond.
constexpr int kNetsPerChunk = 256;
/// A batch has only some hundred nets, and all else waits for it.
constexpr int kNetsOfBatchPerChunk = 32;
/// Later passes reroute only the nets in overfull cells, each time in a wider window.
constexpr int kMostPasses = 6;
/// A pass that frees fewer than one in this many of its nets shows that wider ones would not help.
constexpr size_t kLeastGainOneIn = 4;
constexpr int kDetourGrowth = 3;
/// Enough to get round a large macro.
constexpr int kMostDetourCells = 162;
/// Fewer overfull steps are as a rule at the path's ends, where no detour helps.
constexpr int kFewOverfullSteps = 3;
/// So many steps with no free track are a way through a macro, and not past a power strap. The fine
/// search would have to find the way round it in one huge window.
constexpr int kStepsThroughMacro = 16;

/// A shorter run fits the window of a local repair.
constexpr size_t kLongOnlyWayCells = 20;

using Path = std::vector<Place>;

bool fitsWindow(const Box& box, Coord pitch) {
  return grown(box, kWindowMargin * pitch).area() <= kWindowArea * pitch * pitch;
}

/// One thread's search on the coarse grid.
class CoarseSearch {
 public:
  CoarseSearch(const CoarseGrid& coarse, const PinAccess& access)
      : coarse_(coarse), access_(access) {
    costs_ = CostModel::forPitch(coarse.plan().pitch());
    const Cost step = costs_.length(0, coarse.side());
    costs_.history = step / 16;  // A full cell costs about twice its length.
    costs_.conflict = 8 * step;  // A way round that is a few times as long is better.
    costs_.flaw = step / 8;      // Never as much as being full now.
    costs_.offGuideRate = 8;     // Half as much again.
  }

  /// The corners of the cheapest path from what the net has so far to connection `number`'s end.
  Path run(const NetConnections& net, size_t number, std::span<const Path> earlier,
           int detourCells) {
    const Connection& connection = net.connections[number];
    const Place from = placeOf(connection.from);
    const Place to = placeOf(connection.to);
    const int64_t detour = std::min<int64_t>(int64_t{detourCells} * coarse_.side(), kMaxCoord);
    box_ = grown(boxOf(coarse_.pointOf(from), coarse_.pointOf(to)), static_cast<Coord>(detour));
    load(net);
    mark(from, from, cell::kSourceLine);
    for (const Path& path : earlier) {
      for (size_t i = 1; i < path.size(); ++i) mark(path[i - 1], path[i], cell::kSourceLine);
    }
    mark(to, to, cell::kTargetLine);
    window_.targetBox = boxOf(coarse_.pointOf(to));
    search_.run(window_);
    Path path;
    if (window_.best == kNoArrival) return path;
    traceBack(window_,
              [&](Place p) { path.push_back(coarse_.placeOf(p.layer, window_.pointOf(p))); });
    std::ranges::reverse(path);
    return path;
  }

 private:
  [[nodiscard]] Place placeOf(int32_t terminal) const {
    const Terminal& t = access_.terminals[terminal];
    return coarse_.placeOf(access_.points[t.firstAccess].layer, t.box.centre());
  }

  void load(const NetConnections& net) {
    const Grid grid = coarse_.plan().view();
    memory_.resize(std::max<size_t>(memory_.size(), windowSize(grid, box_).words()));
    window_.frame(grid, box_, memory_.data());
    window_.costs = costs_;
    Cell* word = window_.cells;
    const Cell everywhere = net.guides.empty() ? cell::kInGuide : 0;
    for (int l = 0; l < window_.layerCount; ++l) {
      const WindowLayer layer = window_.layers[l];
      for (int row = layer.rows.first; row < layer.rows.stop; ++row) {
        const std::span words(coarse_.wordsFrom({l, layer.columns.first, row}), layer.width);
        word = std::ranges::transform(words, word, [=](Cell w) { return w | everywhere; }).out;
      }
    }
    for (const GuideBox& guide : net.guides) {
      mark(coarse_.placeOf(guide.layer, guide.box.low()),
           coarse_.placeOf(guide.layer, guide.box.high()), cell::kInGuide);
    }
  }

  void mark(Place a, Place b, Cell marks) {
    const Box box = overlap(boxOf(coarse_.pointOf(a), coarse_.pointOf(b)), box_);
    forEachCellIn(SerialTeam{}, coarse_.plan().layers()[a.layer], box, [&](int column, int row) {
      window_.cells[window_.indexOfGridCell(a.layer, column, row)] |= marks;
    });
  }

  const CoarseGrid& coarse_;
  const PinAccess& access_;
  CostModel costs_;
  Box box_;
  Window window_;
  std::vector<uint32_t> memory_;
  AStar search_;
};

/// All cells of a path, each on the layer on which it is left.
Path cellsOf(const Path& path) {
  Path cells;
  for (size_t i = 1; i < path.size(); ++i) {
    const Place end = path[i];
    for (Place p = path[i - 1]; p.column != end.column || p.row != end.row;) {
      cells.push_back(p);
      p.column += std::clamp(end.column - p.column, -1, 1);
      p.row += std::clamp(end.row - p.row, -1, 1);
    }
  }
  if (!cells.empty()) cells.push_back(path.back());
  return cells;
}

/// Cuts a path into stretches that each fit a window. A long run that has only one layer stays
/// whole, since a net must find a track there that is free from end to end.
std::vector<Goal> waypointsAlong(const Path& path, const CoarseGrid& coarse, const GridPlan& fine) {
  // The last few cells go with the end, which a waypoint so near would only hinder.
  constexpr size_t kLastCells = 2;
  const Path cells = cellsOf(path);
  if (cells.empty()) return {};
  std::vector<Goal> waypoints;
  Box stretch = boxOf(coarse.pointOf(cells.front()));
  const auto stopAt = [&](Place place, bool endsOnlyWay) {
    stretch = boxOf(coarse.pointOf(place));
    const auto layer = static_cast<uint8_t>(place.layer);
    const Coord radius = std::max(coarse.side() / 2, fine.layers()[layer].pitch);
    waypoints.push_back(
        {overlap(grown(stretch, radius), fine.extent()), kNoIndex, layer, layer, endsOnlyWay});
  };
  for (size_t i = 1; i + kLastCells < cells.size(); ++i) {
    size_t last = i;
    while (last + 1 + kLastCells < cells.size() && coarse.isOnlyWay(cells[last]) &&
           cells[last + 1].layer == cells[i].layer) {
      ++last;
    }
    if (last - i >= kLongOnlyWayCells) {
      if (stretch.width() > 0) stopAt(cells[i - 1], false);
      stopAt(cells[i = last], true);
      continue;
    }
    stretch = hull(stretch, boxOf(coarse.pointOf(cells[i])));
    if (!fitsWindow(hull(stretch, boxOf(coarse.pointOf(cells[i + 1]))), fine.pitch()))
      stopAt(cells[i], false);
  }
  return waypoints;
}

/// A net with long connections, and their coarse paths.
struct LongNet {
  struct Attempt {
    size_t connection = 0;
    int detourCells = 0;  ///< Of its last search; 0 before the first.
    bool isDue = false;
  };

  NetConnections* net = nullptr;
  std::vector<Attempt> attempts;
  std::vector<Path> paths;
  int64_t area = 0;  ///< Of the boxes of those connections, in coarse cells.
};

/// Routes all long connections, and then those in overfull cells again.
class CoarseNegotiator {
 public:
  CoarseNegotiator(std::span<LongNet> nets, CoarseGrid& coarse, const PinAccess& access)
      : nets_(nets),
        coarse_(coarse),
        searches_(omp_get_max_threads(), CoarseSearch(coarse, access)) {}

  void run() {
    size_t toBeat = SIZE_MAX;
    for (int pass = 0; pass < kMostPasses; ++pass) {
      const std::vector<LongNet*> waiting = netsThatAreDue();
      if (waiting.size() >= toBeat) break;
      toBeat = waiting.size() - waiting.size() / kLeastGainOneIn;
      routeInBatches(waiting, kLeastBatch);
    }
    // Elsewhere the fine search finds room on another layer, but not here.
    onlyWays_ = true;
    for (int pass = 0; pass < kMostPasses; ++pass)
      routeInBatches(netsThatAreDue(), kLeastBatchOfOnlyWays);
  }

 private:
  [[nodiscard]] bool isDue(const LongNet& item, size_t k) const {
    const int detour = item.attempts[k].detourCells;
    return detour == 0 ||
           (detour < kMostDetourCells &&
            coarse_.stepsWithoutTracks(item.paths[k]) >= kStepsThroughMacro) ||
           coarse_.overfullSteps(item.paths[k], onlyWays_) >= kFewOverfullSteps;
  }

  [[nodiscard]] std::vector<LongNet*> netsThatAreDue() const {
    std::vector<LongNet*> due(nets_.size());
    shareOut(std::ssize(nets_), kNetsPerChunk, [&](int, int32_t i) {
      for (size_t k = 0; k < nets_[i].paths.size() && due[i] == nullptr; ++k) {
        if (isDue(nets_[i], k)) due[i] = &nets_[i];
      }
    });
    std::erase(due, nullptr);
    return due;
  }

  void routeInBatches(const std::vector<LongNet*>& waiting, size_t leastBatch) {
    if (waiting.empty()) return;
    // The nets of a bus are neighbours in the order, and would all take the same free track.
    const size_t batches = std::min(kBatches, waiting.size() / leastBatch + 1);
    for (size_t first = 0; first < batches; ++first) {
      std::vector<LongNet*> batch;
      for (size_t i = first; i < waiting.size(); i += batches) batch.push_back(waiting[i]);
      // The largest first, so that none keeps the other threads waiting.
      std::ranges::sort(batch, std::greater{}, &LongNet::area);
      route(batch);
    }
    coarse_.blameOverfull();
  }

  /// Once earlier batches have made room, the paths that shared a place with them can stay.
  void route(std::span<LongNet* const> batch) {
    shareOut(std::ssize(batch), kNetsOfBatchPerChunk, [&](int, int32_t i) {
      LongNet& item = *batch[i];
      for (size_t k = 0; k < item.paths.size(); ++k) item.attempts[k].isDue = isDue(item, k);
    });
    load(batch, -1);
    shareOut(std::ssize(batch), 1, [&](int thread, int32_t i) {
      LongNet& item = *batch[i];
      for (size_t k = 0; k < item.paths.size(); ++k) {
        LongNet::Attempt& attempt = item.attempts[k];
        if (!attempt.isDue) continue;
        attempt.detourCells =
            std::clamp(attempt.detourCells * kDetourGrowth, kDetourCells, kMostDetourCells);
        item.paths[k] = searches_[thread].run(*item.net, attempt.connection,
                                              std::span(item.paths).first(k), attempt.detourCells);
      }
    });
    load(batch, 1);
  }

  void load(std::span<LongNet* const> batch, int wires) {
    std::vector<std::span<const Place>> paths;
    for (const LongNet* item : batch) {
      for (size_t k = 0; k < item->paths.size(); ++k) {
        if (item->attempts[k].isDue && !item->paths[k].empty()) paths.emplace_back(item->paths[k]);
      }
    }
    coarse_.load(paths, wires);
  }

  std::span<LongNet> nets_;
  CoarseGrid& coarse_;
  std::vector<CoarseSearch> searches_;
  bool onlyWays_ = false;
};

}  // namespace

void addWaypoints(const GridPlan& grid, CoarseGrid& coarse, const PinAccess& access,
                  std::span<const NetId> order, IdVector<NetId, NetConnections>& nets) {
  IdVector<NetId, LongNet> all;
  resizeLarge(all, nets.size());
  shareOut(nets.count(), kNetsPerChunk, [&](int, int32_t n) {
    LongNet& item = all[NetId{n}];
    item.net = &nets[NetId{n}];
    const std::vector<Connection>& connections = item.net->connections;
    for (size_t i = 0; i < connections.size(); ++i) {
      const Point from = access.terminals[connections[i].from].box.centre();
      const Point to = access.terminals[connections[i].to].box.centre();
      if (fitsWindow(boxOf(from, to), grid.pitch())) {
        coarse.expectLocal(from, to);
      } else {
        item.attempts.push_back({i});
        item.paths.emplace_back();
        item.area += grown(boxOf(from, to), coarse.side()).area() / coarse.side() / coarse.side();
      }
    }
  });
  std::vector<LongNet> longNets;
  for (const NetId id : order) {
    if (!all[id].attempts.empty()) longNets.push_back(std::move(all[id]));
  }
  coarse.settleLocal();

  CoarseNegotiator(longNets, coarse, access).run();
  shareOut(std::ssize(longNets), kNetsPerChunk, [&](int, int32_t i) {
    const LongNet& item = longNets[i];
    for (size_t k = 0; k < item.paths.size(); ++k) {
      item.net->connections[item.attempts[k].connection].waypoints =
          waypointsAlong(item.paths[k], coarse, grid);
    }
  });
}

}  // namespace mikami
