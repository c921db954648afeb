#include "router/check/net_pass.hpp"

#include <map>
#include <utility>

#include "router/check/antennas.hpp"
#include "router/check/metal/plate_maker.hpp"
#include "router/check/piece_finder.hpp"
#include "router/check/plate_gathering.hpp"
#include "router/check/rules/rules.hpp"
#include "router/model/cut_arrays.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// Few, since the nets of a bus follow each other, and each may take milliseconds.
constexpr int kNetsPerChunk = 2;
// A thread takes about a tenth of a millisecond of work at a time.
constexpr size_t kPlatesPerRun = 1024;
constexpr int kArraysPerChunk = 64;
constexpr size_t kScannedPerRange = 32768;
/// Such a net takes a millisecond or more, and could keep all threads waiting.
constexpr size_t kPinsOfLargeNet = 200;

void appendRuns(std::span<const Plate> plates, std::vector<std::span<const Plate>>& runs) {
  for (size_t first = 0; first < plates.size(); first += kPlatesPerRun)
    runs.push_back(plates.subspan(first, std::min(kPlatesPerRun, plates.size() - first)));
}

/// What one thread works with.
struct Worker {
  explicit Worker(const Design& design)
      : maker(design),
        antennaFinder(design),
        shapesOnLayer(design.tech.layers.size()),
        netsOnLayer(design.tech.layers.size()) {}

  PlateMaker maker;
  AntennaFinder antennaFinder;
  PieceFinder pieces;
  std::vector<Shape> shapes;
  IdVector<LayerId, std::vector<int32_t>> shapesOnLayer;
  std::vector<Violation> found;
  std::vector<std::pair<int32_t, Violation>> ofNets;  ///< What each net has by itself.
  std::vector<Antenna> antennas;
  IdVector<LayerId, int32_t> netsOnLayer;  ///< Its share of the count.

  void fileUnder(int32_t net) {
    for (const Violation& violation : found) ofNets.emplace_back(net, violation);
    found.clear();
  }
};

}  // namespace

class NetPass::Work {
 public:
  Work(const FixedLayout& layout, Following following)
      : layout_(layout),
        design_(layout.design()),
        follows_(following == Following::kOpensAndAntennas),
        routed_(layout.metal().size()),
        workers_(omp_get_max_threads(), Worker(design_)),
        plates_(workers_.size(), PlatesByLayer(routed_.size())),
        arrays_(layout.cutArrays().size(), Array::kUntried),
        usesLayer_(design_.nets.size() * routed_.size()) {
    forEachLayer([&](LayerId layer) {
      routed_[layer].isAbsorbed.resize(layout_.metal()[layer].plates.size());
    });
    for (const Net& net : design_.nets)
      isLarge_.push_back(net.pins.size() > kPinsOfLargeNet ? 1 : 0);
  }

  void takeIn(const Routing& added, std::span<const int32_t> nets) {
    const bool isFirst = std::exchange(added_, &added) == nullptr;
    if (!isFirst && nets.empty()) return;
    if (!isFirst) forget(nets);
    mergeNets(nets, isFirst ? &RoutedLayer::merged : &RoutedLayer::later);
  }

  void checkAll() {
    std::vector<std::pair<int32_t, Opens*>> due;
    for (auto& [net, opens] : opensOfLarge_) {
      if (std::exchange(opens.areDue, false)) due.emplace_back(net, &opens);
    }
    std::vector<std::span<const Plate>> runs;
    for (const RoutedLayer& layer : routed_) {
      appendRuns(layer.merged.plates, runs);
      appendRuns(layer.later.plates, runs);
    }
    shareOut(std::ssize(due) + std::ssize(runs), 1, [&](int thread, size_t i) {
      if (i >= due.size()) {
        checkPlates(runs[i - due.size()], thread);
        return;
      }
      const auto [net, opens] = due[i];
      opens->found.clear();
      workers_[thread].pieces.findOpens(design_, NetId{net}, allShapesOf(net), opens->found);
    });
  }

  void checkPlatesNear(std::span<const Box> regions, const IdVector<LayerId, Coord>& halos) {
    PlatesByLayer near(routed_.size());
    shareOutLayers([&](LayerId layer) {
      for (const PlateSet* set : {&routed_[layer].merged, &routed_[layer].later}) {
        std::vector<bool> isTaken(set->plates.size());
        for (const Box& region : regions) {
          set->index.forEachTouching(grown(region, halos[layer]), [&](int32_t i) {
            if (!isTaken[i]) near[layer].push_back(set->plates[i]);
            isTaken[i] = true;
          });
        }
      }
    });
    std::vector<std::span<const Plate>> runs;
    for (const Plates& plates : near) appendRuns(plates, runs);
    shareOut(std::ssize(runs), 1, [&](int thread, int32_t i) { checkPlates(runs[i], thread); });
  }

  [[nodiscard]] NetFindings takeFindings() {
    NetFindings all;
    all.isInUse.resize(routed_.size());
    for (Worker& worker : workers_) {
      std::ranges::copy(std::exchange(worker.found, {}), std::back_inserter(all.violations));
      for (const auto& entry : worker.ofNets) all.violations.push_back(entry.second);
      all.antennas.insert(all.antennas.end(), worker.antennas.begin(), worker.antennas.end());
    }
    for (const auto& [net, opens] : opensOfLarge_)
      std::ranges::copy(opens.found, std::back_inserter(all.violations));
    forEachLayer([&](LayerId layer) {
      int32_t nets = 0;
      for (const Worker& worker : workers_) nets += worker.netsOnLayer[layer];
      all.isInUse[layer] = nets > 0 ? 1 : 0;
    });
    keepOnePerPlace(all.violations);
    // One thread found all those of a net, in a reproducible order.
    std::ranges::stable_sort(all.antennas, {}, &Antenna::net);
    return all;
  }

 private:
  /// Whether a cut array's cuts are among the plates. A folded one is far from all routed so far.
  enum class Array : uint8_t { kUntried, kFolded, kUnfolded };

  /// Those of a large net take one thread long, so it finds them while the others check all plates.
  struct Opens {
    std::vector<Violation> found;
    bool areDue = false;
  };

  template <class Visit>
  void forEachLayer(Visit visit) const {
    for (int32_t layer = 0; layer < routed_.count(); ++layer) visit(static_cast<LayerId>(layer));
  }

  template <class Visit>
  void shareOutLayers(Visit visit) const {
    shareOut(routed_.count(), 1, [&](int, int32_t layer) { visit(static_cast<LayerId>(layer)); });
  }

  /// Drops all that is known of the nets.
  void forget(std::span<const int32_t> nets) {
    std::vector<bool> isChosen(design_.nets.size());
    for (const int32_t net : nets) {
      isChosen[net] = true;
      forEachLayer([&](LayerId layer) {
        workers_.front().netsOnLayer[layer] -= std::exchange(usesLayer(net, layer), 0);
      });
    }
    for (size_t k = 0; k < arrays_.size(); ++k) {
      if (isChosen[layout_.shapes()[layout_.cutArrays()[k]].owner]) arrays_[k] = Array::kUntried;
    }
    for (Worker& worker : workers_) {
      std::erase_if(worker.ofNets, [&](const auto& entry) { return isChosen[entry.first]; });
      std::erase_if(worker.antennas, [&](const Antenna& a) { return isChosen[indexOf(a.net)]; });
    }
    shareOutLayers([&](LayerId layer) { dropPlates(layer, isChosen); });
  }

  void mergeNets(std::span<const int32_t> nets, PlateSet RoutedLayer::*set) {
    std::vector<int32_t> large;  // They go first.
    std::ranges::copy_if(nets, std::back_inserter(large),
                         [this](int32_t net) { return isLarge_[net] != 0; });
    shareOut(std::ssize(large) + std::ssize(nets), kNetsPerChunk, [&](int thread, size_t i) {
      if (i < large.size()) {
        judgeInParts(large[i]);
      } else if (const int32_t net = nets[i - large.size()]; isLarge_[net] == 0) {
        judgeWhole(net, thread);
      }
    });
    for (const int32_t net : large) opensOfLarge_[net].areDue = follows_;
    shareOutLayers([&](LayerId layer) { gatherPlates(layer, routed_[layer].*set); });
    unfoldCutArrays(set);
  }

  void gatherPlates(LayerId layer, PlateSet& set) {
    gatherByPlace(plates_, layer, design_.die, set.plates);
    layout_.reach(layer).buildIndex(set);
  }

  void dropPlates(LayerId layer, const std::vector<bool>& isChosen) {
    RoutedLayer& routed = routed_[layer];
    Plates& plates = routed.merged.plates;
    shareOutRanges(plates.size(), kScannedPerRange, [&](size_t first, size_t stop) {
      for (size_t i = first; i < stop; ++i) {
        if (!isChosen[plates[i].owner]) continue;
        routed.merged.index.drop(i);
        plates[i].kind = ShapeKind::kSpecial;  // Only routed plates are checked.
      }
    });
    std::erase_if(routed.later.plates, [&](const Plate& plate) { return isChosen[plate.owner]; });
    const Plates& fixed = layout_.metal()[layer].plates;
    shareOutRanges(fixed.size(), kScannedPerRange, [&](size_t first, size_t stop) {
      for (size_t i = first; i < stop; ++i) {
        if (routed.isAbsorbed[i] != 0 && isChosen[fixed[i].owner]) routed.isAbsorbed[i] = 0;
      }
    });
  }

  void checkPlates(std::span<const Plate> plates, int thread) {
    Markers markers(layout_.shapes(), workers_[thread].found);
    const LayerView view(design_, layout_.metal(), routed_, plates.front().layer);
    for (const Plate& plate : plates) {
      if (plate.isRouted()) checkNeighbours(view, layout_.reach(plate.layer), plate, markers);
    }
  }

  uint8_t& usesLayer(int32_t net, LayerId layer) {
    return usesLayer_[net * routed_.size() + indexOf(layer)];
  }

  /// A rule can concern the arrays near a routed cut, and those of a net that has routes, whose
  /// metal may widen over them.
  [[nodiscard]] bool matters(const Shape& array, Array state) const {
    const RoutedLayer& routed = routed_[array.layer];
    const Box near = grown(array.box, layout_.reach(array.layer).context());
    const auto isRouted = [](const Plate& plate) { return plate.isRouted(); };
    return !layout_.routedOf(array.owner).empty() ||
           (array.owner < added_->count() && !(*added_)[NetId{array.owner}].empty()) ||
           routed.later.anyTouching(near, isRouted) ||
           (state == Array::kUntried && routed.merged.anyTouching(near, isRouted));
  }

  /// Adds the cuts of the arrays that have come to matter.
  void unfoldCutArrays(PlateSet RoutedLayer::*set) {
    shareOut(std::ssize(arrays_), kArraysPerChunk, [&](int thread, int32_t k) {
      if (arrays_[k] == Array::kUnfolded) return;
      const int32_t source = layout_.cutArrays()[k];
      const Shape& array = layout_.shapes()[source];
      arrays_[k] = matters(array, arrays_[k]) ? Array::kUnfolded : Array::kFolded;
      if (arrays_[k] == Array::kFolded) return;
      for (const Box& box : cutsOf(design_, array)) {
        plates_[thread][array.layer].push_back({.box = box,
                                                .owner = array.owner,
                                                .polygon = source,
                                                .source = source,
                                                .layer = array.layer,
                                                .kind = array.kind});
      }
    });
    shareOutLayers([&](LayerId layer) {
      if (std::ranges::any_of(plates_, [layer](const auto& own) { return !own[layer].empty(); }))
        gatherPlates(layer, routed_[layer].*set);
    });
  }

  void judgeWhole(int32_t net, int thread) {
    Worker& worker = workers_[thread];
    worker.shapes.clear();
    appendRoutedShapes(layout_, *added_, net, worker.shapes);
    mergeShapes(worker, plates_[thread]);
    if (follows_ && design_.nets[NetId{net}].pins.size() > 1) {
      appendFixedShapes(net, worker.shapes);
      worker.pieces.findOpens(design_, NetId{net}, worker.shapes, worker.found);
      if (worker.antennaFinder.hasWork())
        worker.antennaFinder.find(NetId{net}, worker.shapes, worker.antennas);
    }
    worker.fileUnder(net);
  }

  /// Finds the net's antennas and merges each of its layers, side by side. Its opens wait.
  void judgeInParts(int32_t net) {
    std::vector<Shape> shapes;
    appendRoutedShapes(layout_, *added_, net, shapes);
    shareOut(routed_.count() + 1, 1, [&](int thread, int32_t part) {
      Worker& worker = workers_[thread];
      if (part > 0) {
        worker.shapes.clear();
        std::ranges::copy_if(shapes, std::back_inserter(worker.shapes), [part](const Shape& shape) {
          return indexOf(shape.layer) == part - 1;
        });
        mergeShapes(worker, plates_[thread]);
      } else if (follows_ && worker.antennaFinder.hasWork()) {
        worker.antennaFinder.find(NetId{net}, allShapesOf(net), worker.antennas);
      }
      worker.fileUnder(net);
    });
  }

  void mergeShapes(Worker& worker, PlatesByLayer& plates) {
    for (int32_t i = 0; i < std::ssize(worker.shapes); ++i)
      worker.shapesOnLayer[worker.shapes[i].layer].push_back(i);
    Markers markers(layout_.shapes(), worker.found);
    forEachLayer([&](LayerId layer) {
      std::vector<int32_t>& group = worker.shapesOnLayer[layer];
      if (group.empty()) return;
      usesLayer(worker.shapes[group.front()].owner, layer) = 1;
      ++worker.netsOnLayer[layer];
      const auto take = [&](const Polygon& polygon) {
        checkPolygon(design_, polygon, Scope::kDesign, markers);
        plates[layer].insert(plates[layer].end(), polygon.plates.begin(), polygon.plates.end());
      };
      worker.maker.forEachRoutedPolygon(worker.shapes, group, layout_.metal()[layer],
                                        routed_[layer].isAbsorbed, take);
      group.clear();
    });
  }

  void appendFixedShapes(int32_t net, std::vector<Shape>& shapes) const {
    for (const int32_t i : layout_.fixedOf(net)) shapes.push_back(layout_.shapes()[i]);
  }

  [[nodiscard]] std::vector<Shape> allShapesOf(int32_t net) const {
    std::vector<Shape> shapes;
    appendRoutedShapes(layout_, *added_, net, shapes);
    appendFixedShapes(net, shapes);
    return shapes;
  }

  const FixedLayout& layout_;
  const Design& design_;
  bool follows_;
  const Routing* added_ = nullptr;
  std::vector<uint8_t> isLarge_;
  std::map<int32_t, Opens> opensOfLarge_;
  RoutedMetal routed_;
  std::vector<Worker> workers_;
  std::vector<PlatesByLayer> plates_;
  std::vector<Array> arrays_;
  std::vector<uint8_t> usesLayer_;  ///< By net, then by layer.
};

void appendRoutedShapes(const FixedLayout& layout, const Routing& added, int32_t net,
                        std::vector<Shape>& shapes) {
  for (const int32_t i : layout.routedOf(net)) shapes.push_back(layout.shapes()[i]);
  if (net < added.count()) {
    appendShapes(layout.design().tech, added[NetId{net}], NetId{net}, ShapeKind::kRouted, shapes);
  }
}

NetPass::NetPass(const FixedLayout& layout, Following following)
    : work_(std::make_unique<Work>(layout, following)) {}

NetPass::~NetPass() = default;

void NetPass::takeIn(const Routing& added, std::span<const int32_t> nets) {
  work_->takeIn(added, nets);
}

NetFindings NetPass::checkAll() {
  work_->checkAll();
  return work_->takeFindings();
}

NetFindings NetPass::checkNear(std::span<const Box> regions,
                               const IdVector<LayerId, Coord>& halos) {
  work_->checkPlatesNear(regions, halos);
  return work_->takeFindings();
}

}  // namespace mikami
