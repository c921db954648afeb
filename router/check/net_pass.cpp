#include "router/check/net_pass.hpp"

#include <numeric>
#include <utility>

#include "router/check/antennas.hpp"
#include "router/check/metal/plate_maker.hpp"
#include "router/check/piece_finder.hpp"
#include "router/check/rules/rules.hpp"
#include "router/model/cut_arrays.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 16;
constexpr size_t kPlatesPerChunk = 512;
/// Such a net takes some milliseconds.
constexpr size_t kPinsOfLargeNet = 1000;

/// What one thread works with.
struct Worker {
  explicit Worker(const Design& design) : maker(design), antennaFinder(design) {}

  PlateMaker maker;
  AntennaFinder antennaFinder;
  PieceFinder pieces;
  std::vector<Shape> shapes;
  std::vector<int32_t> order;
  std::vector<Violation> found;
  std::vector<std::pair<int32_t, Violation>> ofNets;  ///< What each net has by itself.
  std::vector<Antenna> antennas;

  void fileUnder(int32_t net) {
    for (const Violation& violation : found) ofNets.emplace_back(net, violation);
    found.clear();
  }
};

}  // namespace

class NetPass::Work {
 public:
  explicit Work(const FixedLayout& layout)
      : layout_(layout),
        design_(layout.design()),
        routed_(layout.metal().size()),
        workers_(omp_get_max_threads(), Worker(design_)),
        plates_(workers_.size(), PlatesByLayer(routed_.size())),
        arrays_(layout.cutArrays().size(), Array::kUntried),
        usesLayer_(design_.nets.size() * routed_.size()) {
    forEachLayer([&](LayerId layer) {
      routed_[layer].isAbsorbed.resize(layout_.metal()[layer].plates.size());
    });
  }

  /// Drops all that is known of the nets.
  void forget(std::span<const int32_t> nets) {
    if (added_ == nullptr) return;
    std::vector<bool> isChosen(design_.nets.size());
    for (const int32_t net : nets) {
      isChosen[net] = true;
      std::fill_n(&usesLayer(net, LayerId{0}), routed_.size(), 0);
    }
    for (size_t k = 0; k < arrays_.size(); ++k) {
      if (isChosen[layout_.shapes()[layout_.cutArrays()[k]].owner]) arrays_[k] = Array::kUntried;
    }
    for (Worker& worker : workers_) {
      std::erase_if(worker.ofNets, [&](const auto& entry) { return isChosen[entry.first]; });
      std::erase_if(worker.antennas, [&](const Antenna& a) { return isChosen[indexOf(a.net)]; });
    }
    shareOut(routed_.count(), 1, [&](int, int32_t number) {
      const auto layer = static_cast<LayerId>(number);
      auto& [merged, later, isAbsorbed] = routed_[layer];
      for (size_t i = 0; i < merged.plates.size(); ++i) {
        if (!isChosen[merged.plates[i].owner]) continue;
        merged.index.drop(i);
        merged.plates[i].kind = ShapeKind::kSpecial;  // Only routed plates are checked.
      }
      std::erase_if(later.plates, [&](const Plate& plate) { return isChosen[plate.owner]; });
      const std::vector<Plate>& fixed = layout_.metal()[layer].plates;
      for (size_t i = 0; i < fixed.size(); ++i) {
        if (isAbsorbed[i] != 0 && isChosen[fixed[i].owner]) isAbsorbed[i] = 0;
      }
    });
  }

  void mergeNets(const Routing& added, const NetChoice& choice) {
    const bool isFirst = std::exchange(added_, &added) == nullptr;
    // A large net would keep all threads waiting, so its layers and its opens are tasks of their
    // own.
    std::vector<int32_t> large;
    std::ranges::copy_if(choice.nets, std::back_inserter(large),
                         [this](int32_t net) { return isLarge(net); });
    const int32_t parts = routed_.count() + 1;
    const auto largeTasks = static_cast<int32_t>(large.size()) * parts;
    const int64_t chunks = (std::ssize(choice.nets) + kNetsPerChunk - 1) / kNetsPerChunk;
    shareOut(largeTasks + chunks, 1, [&](int thread, int32_t task) {
      if (task < largeTasks) {
        judgePart(choice, large[task / parts], static_cast<LayerId>(task % parts - 1), thread);
        workers_[thread].fileUnder(large[task / parts]);
        return;
      }
      const auto rest = choice.nets.subspan(size_t{kNetsPerChunk} * (task - largeTasks));
      for (const int32_t net : rest.first(std::min(rest.size(), size_t{kNetsPerChunk}))) {
        if (isLarge(net)) continue;
        mergeShapes(load(net, thread), plates_[thread]);
        if (std::ranges::binary_search(choice.followed, net)) followNet(net, workers_[thread]);
        workers_[thread].fileUnder(net);
      }
    });
    shareOut(routed_.count(), 1, [&](int, int32_t number) {
      const auto layer = static_cast<LayerId>(number);
      RoutedLayer& routed = routed_[layer];
      gatherPlates(plates_, layer, layout_.reach(layer), isFirst ? routed.merged : routed.later);
      unfoldCutArrays(layer, isFirst ? routed.merged : routed.later);
    });
  }

  void checkPlates() {
    std::vector<std::span<const Plate>> chunks;
    for (const RoutedLayer& layer : routed_) {
      for (const PlateSet* set : {&layer.merged, &layer.later}) addChunks(set->plates, chunks);
    }
    checkChunks(chunks);
  }

  void checkPlatesNear(std::span<const Box> regions, const IdVector<LayerId, Coord>& halos) {
    PlatesByLayer near(routed_.size());
    shareOut(routed_.count(), 1, [&](int, int32_t number) {
      const auto layer = static_cast<LayerId>(number);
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
    std::vector<std::span<const Plate>> chunks;
    for (const std::vector<Plate>& plates : near) addChunks(plates, chunks);
    checkChunks(chunks);
  }

  [[nodiscard]] NetFindings takeFindings() {
    NetFindings all;
    all.isInUse.resize(routed_.size());
    for (Worker& worker : workers_) {
      std::ranges::copy(std::exchange(worker.found, {}), std::back_inserter(all.violations));
      for (const auto& entry : worker.ofNets) all.violations.push_back(entry.second);
      all.antennas.insert(all.antennas.end(), worker.antennas.begin(), worker.antennas.end());
    }
    for (int32_t net = 0; net < design_.nets.count(); ++net) {
      forEachLayer([&](LayerId layer) { all.isInUse[layer] |= usesLayer(net, layer); });
    }
    keepOnePerPlace(all.violations);
    // One thread found all those of a net, in a reproducible order.
    std::ranges::stable_sort(all.antennas, {}, &Antenna::net);
    return all;
  }

 private:
  /// Whether a cut array's cuts are among the plates. A folded one is far from all routed so far.
  enum class Array : uint8_t { kUntried, kFolded, kUnfolded };

  template <class Visit>
  void forEachLayer(Visit visit) const {
    for (int32_t layer = 0; layer < routed_.count(); ++layer) visit(static_cast<LayerId>(layer));
  }

  static void addChunks(std::span<const Plate> plates,
                        std::vector<std::span<const Plate>>& chunks) {
    for (; !plates.empty(); plates = plates.subspan(chunks.back().size()))
      chunks.push_back(plates.first(std::min(kPlatesPerChunk, plates.size())));
  }

  void checkChunks(std::span<const std::span<const Plate>> chunks) {
    shareOut(std::ssize(chunks), 1, [&](int thread, int32_t chunk) {
      const LayerId layer = chunks[chunk].front().layer;
      const LayerView view(design_, layout_.metal(), routed_, layer);
      Markers markers(layout_.shapes(), workers_[thread].found);
      for (const Plate& plate : chunks[chunk]) {
        if (plate.isRouted()) checkNeighbours(view, layout_.reach(layer), plate, markers);
      }
    });
  }

  uint8_t& usesLayer(int32_t net, LayerId layer) {
    return usesLayer_[net * routed_.size() + indexOf(layer)];
  }

  /// Adds the cuts of the arrays that a rule can concern: those near a routed cut, and those of a
  /// net that has routes, whose metal may widen over them.
  void unfoldCutArrays(LayerId layer, PlateSet& set) {
    std::vector<Plate> cuts;
    for (size_t k = 0; k < arrays_.size() && design_.tech.layers[layer].isCut; ++k) {
      const int32_t source = layout_.cutArrays()[k];
      const Shape& array = layout_.shapes()[source];
      if (array.layer != layer || arrays_[k] == Array::kUnfolded) continue;
      const bool hasRoutes =
          !layout_.routedOf(array.owner).empty() ||
          (array.owner < added_->count() && !(*added_)[NetId{array.owner}].empty());
      const Box near = grown(array.box, layout_.reach(layer).context());
      const auto any = [](const Plate& plate) { return plate.isRouted(); };
      const bool matters =
          hasRoutes || routed_[layer].later.anyTouching(near, any) ||
          (arrays_[k] == Array::kUntried && routed_[layer].merged.anyTouching(near, any));
      arrays_[k] = matters ? Array::kUnfolded : Array::kFolded;
      if (!matters) continue;
      for (const Box& box : cutsOf(design_, array)) {
        cuts.push_back({.box = box,
                        .owner = array.owner,
                        .polygon = source,
                        .source = source,
                        .layer = layer,
                        .kind = array.kind});
      }
    }
    if (cuts.empty()) return;
    set.plates.insert(set.plates.end(), cuts.begin(), cuts.end());
    layout_.reach(layer).buildIndex(set);
  }

  [[nodiscard]] bool isLarge(int32_t net) const {
    return design_.nets[NetId{net}].pins.size() > kPinsOfLargeNet;
  }

  /// Gives the thread's worker the net's routed shapes.
  Worker& load(int32_t net, int thread) {
    workers_[thread].shapes.clear();
    appendRoutedShapes(layout_, *added_, net, workers_[thread].shapes);
    return workers_[thread];
  }

  /// Merges one layer of a net or, for no layer, follows it.
  void judgePart(const NetChoice& choice, int32_t net, LayerId layer, int thread) {
    if (layer == LayerId::kNone) {
      if (std::ranges::binary_search(choice.followed, net)) followNet(net, load(net, thread));
      return;
    }
    Worker& worker = load(net, thread);
    std::erase_if(worker.shapes, [layer](const Shape& shape) { return shape.layer != layer; });
    mergeShapes(worker, plates_[thread]);
  }

  void mergeShapes(Worker& worker, PlatesByLayer& plates) {
    worker.order.resize(worker.shapes.size());
    std::iota(worker.order.begin(), worker.order.end(), 0);
    Markers markers(layout_.shapes(), worker.found);
    forEachOwnerAndLayer(worker.shapes, worker.order, [&](std::span<const int32_t> group) {
      const LayerId layer = worker.shapes[group.front()].layer;
      usesLayer(worker.shapes[group.front()].owner, layer) = 1;
      const auto take = [&](const Polygon& polygon) {
        checkPolygon(design_, polygon, Scope::kDesign, markers);
        plates[layer].insert(plates[layer].end(), polygon.plates.begin(), polygon.plates.end());
      };
      worker.maker.forEachRoutedPolygon(worker.shapes, group, layout_.metal()[layer],
                                        routed_[layer].isAbsorbed, take);
    });
  }

  void followNet(int32_t net, Worker& worker) const {
    if (design_.nets[NetId{net}].pins.size() < 2) return;
    for (const int32_t i : layout_.fixedOf(net)) worker.shapes.push_back(layout_.shapes()[i]);
    worker.pieces.findOpens(design_, NetId{net}, worker.shapes, worker.found);
    if (worker.antennaFinder.hasWork())
      worker.antennaFinder.find(NetId{net}, worker.shapes, worker.antennas);
  }

  const FixedLayout& layout_;
  const Design& design_;
  const Routing* added_ = nullptr;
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

NetPass::NetPass(const FixedLayout& layout) : work_(std::make_unique<Work>(layout)) {}

NetPass::~NetPass() = default;

void NetPass::takeIn(const Routing& added, const NetChoice& choice) {
  work_->forget(choice.nets);
  work_->mergeNets(added, choice);
}

NetFindings NetPass::checkAll() {
  work_->checkPlates();
  return work_->takeFindings();
}

NetFindings NetPass::checkNear(std::span<const Box> regions,
                               const IdVector<LayerId, Coord>& halos) {
  work_->checkPlatesNear(regions, halos);
  return work_->takeFindings();
}

}  // namespace mikami
