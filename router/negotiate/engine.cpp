#include "router/negotiate/engine.hpp"

#include <algorithm>

#include "router/backend/buffer.hpp"
#include "router/negotiate/gathered_lists.hpp"
#include "router/negotiate/verifier.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A tile of this side holds about ten figures a layer where the design is dense.
constexpr int kTileSideInPitches = 6;
/// Tiles grow on a sparse die, so that their memory follows the pins.
constexpr int64_t kMostTilesPerTerminal = 4;
constexpr int64_t kTilesAlwaysAllowed = 4096;
/// With no more cells than this, wires come to most pages of the grid.
constexpr int64_t kMostCellsPerTerminalIfDense = 2048;
/// Room for a tree's nodes at the start: most never have to move.
constexpr int kFirstNodesPerTerminal = 8;
/// The tiles' lists are gathered each time they have grown by one in this many entries.
constexpr size_t kEntriesPerSpare = 3;
/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 2048;

/// How far pressure can lie from the cells and contacts that an edge joins.
Coord figureReach(const Problem& problem) {
  Coord pad = 0;
  for (const ViaFigures& via : problem.vias) {
    const Box box = hull(via.bottom.box, via.top.box);
    pad = std::max({pad, -box.xlo, -box.ylo, box.xhi, box.yhi});
  }
  Coord reach = 0;
  for (const GridLayer& layer : problem.grid.layers()) {
    const FigureRules& rules = problem.rules[indexOf(layer.layer)];
    reach = std::max(reach, rules.minLength + rules.routedReach +
                                2 * std::max(pad, layer.halfWidth) + layer.pitch);
  }
  Coord ruled = 0;
  for (const WireStyle& style : problem.wireStyles) {
    ruled = std::max({ruled, style.halfWidth + style.clearance,
                      hull(style.up.bottom.box, style.up.top.box).length() + style.clearance});
  }
  return reach + ruled;
}

Box highPinsOf(const Problem& problem, IndexRange points) {
  const std::span<const GridLayer> layers = problem.grid.layers();
  Box box = emptyBox();
  for (int k = points.first; k < points.stop && layers.back().landingRate > 0; ++k) {
    const AccessPoint& access = problem.access.points[k];
    if (layers[access.layer].landingRate > 0) box = hull(box, boxOf(access.cell));
  }
  return box;
}

}  // namespace

/// The trees without the room between them.
struct Engine::PackedForest {
  Backend& backend;
  Buffer<int32_t> offsets{backend};
  Buffer<NetState> nets{backend};
  Buffer<Node> nodes{backend};
  int32_t netCount = 0;
  int32_t nodeCount = 0;

  [[nodiscard]] Forest download() const {
    // Room for the trees that change later saves moving all the others.
    constexpr int kNodesPerSpare = 4;
    return {nets.download<RawVector<NetState>>(netCount),
            nodes.download<RawVector<Node>>(nodeCount, nodeCount / kNodesPerSpare)};
  }
};

struct Engine::Memory {
  Backend& backend;
  PackedForest remembered{backend};
  Buffer<int32_t> tables{backend};
  Buffer<GridLayer> layers{backend};
  Buffer<FigureRules> rules{backend};
  Buffer<Cell> cells{backend};
  Buffer<int16_t> cellCosts{backend};
  Buffer<ViaFigures> vias{backend};
  Buffer<AccessPoint> accessPoints{backend};
  Buffer<Terminal> terminals{backend};
  Buffer<Goal> goals{backend};
  Buffer<GuideBox> guides{backend};
  Buffer<WireStyle> wireStyles{backend};
  Buffer<Fence> fences{backend};
  Buffer<NetId> netOrder{backend};
  Buffer<int32_t> firstAccessEntry{backend};
  Buffer<AccessEntry> accessEntries{backend};
  Buffer<Coord> accessReach{backend};
  Buffer<NetFigure> kept{backend};
  Buffer<IndexRange> keptOf{backend};
  Buffer<NetState> nets{backend};
  Buffer<Node> nodes{backend};
  Buffer<Cell> accessWords{backend};
  Buffer<int32_t> firstTileEntry{backend};
  Buffer<TileEntry> tileEntries{backend};
  Buffer<uint32_t> tickets{backend};
  Buffer<Counters> counters{backend};
  Buffer<uint8_t> wantsTask{backend};
  Buffer<int32_t> chosen{backend};
  Buffer<Task> tasks{backend};
  Buffer<int32_t> searchOrder{backend};
  Buffer<uint32_t> searchSizes{backend};
  Buffer<std::byte> scratch{backend};  ///< For the drafts, and later in a round for its conflicts.
  Buffer<Gate> gates{backend};
  Buffer<GoingFigure> going{backend};
  Buffer<uint8_t> cameBack{backend};
  Buffer<NetFigure> suspects{backend};
  Buffer<Complaint> complaints{backend};
  Buffer<Cell> windowCopies{backend};
  Buffer<int64_t> windowCopyOffsets{backend};

  template <class T>
  T* scratchFor(size_t count) {
    return reinterpret_cast<T*>(scratch.reserve(count * sizeof(T)));
  }
};

Engine::Engine(const Problem& problem, Backend& backend, bool verify)
    : problem_(problem), backend_(backend), verify_(verify), memory_(new Memory{backend}) {
  loadFixedData();
  indexAccessPoints();
  plantTrees();
  Buffer<Obstacle> obstacles(backend);
  backend.run(step::Block{obstacles.borrow(problem.obstacles)}, state_,
              static_cast<int>(problem.obstacles.size()));
  listObstacles();
  if (!problem.kept.empty()) keepWires();
}

void Engine::keepWires() {
  size_t entries = counters_.entriesUsed;
  for (const NetFigure& item : problem_.kept)
    entries += state_.tiling.span(item.listedBox()).count();
  state_.tileEntries = memory_->tileEntries.reserve(entries, counters_.entriesUsed);
  state_.kept = memory_->kept.assign(problem_.kept);
  state_.keptOf = memory_->keptOf.assign(problem_.keptOf);
  memory_->counters.assign({&counters_, 1});
  backend_.run(step::Keep{}, state_, static_cast<int>(problem_.kept.size()));
  readCounters();
}

/// Nets under a non-default rule must know of all obstacles, and patches of the soft ones.
void Engine::listObstacles() {
  if (problem_.wireStyles.empty() && !(problem_.hasSoftObstacles && state_.hasMinimumArea)) return;
  std::vector<NetFigure> figures;
  size_t entries = counters_.entriesUsed;
  for (const Obstacle& obstacle : problem_.obstacles) {
    if (problem_.wireStyles.empty() && !obstacle.isSoft) continue;
    const FigureRules& rules = problem_.rules[indexOf(obstacle.layer)];
    if (rules.isCut || rules.gridLayer < 0) continue;
    figures.push_back(
        {static_cast<const Figure&>(obstacle), obstacle.net, NetId::kNone, kFixedRole});
    entries += state_.tiling.span(figures.back().listedBox()).count();
  }
  if (figures.empty()) return;
  state_.tileEntries = memory_->tileEntries.reserve(entries);
  memory_->counters.assign({&counters_, 1});
  const Buffer<NetFigure> copy(backend_, figures);
  backend_.run(step::ListFixed{copy.data()}, state_, static_cast<int>(figures.size()));
  readCounters();
}

Engine::~Engine() = default;

void Engine::loadFixedData() {
  Memory& m = *memory_;
  const GridPlan& grid = problem_.grid;
  const auto terminals = static_cast<int64_t>(problem_.access.terminals.size());
  state_.grid = {m.layers.assign(grid.layersOver(m.tables.assign(grid.tables()))),
                 static_cast<int32_t>(grid.layers().size()), m.rules.assign(problem_.rules),
                 m.cells.reserve(grid.cellCount())};
  state_.gridExtent = grid.extent();
  state_.pitch = grid.pitch();
  state_.tiling = Tiling::of(problem_.die, kTileSideInPitches * state_.pitch,
                             kTilesAlwaysAllowed + kMostTilesPerTerminal * terminals);
  state_.placementStep = problem_.placementStep;
  state_.figureReach = figureReach(problem_);
  state_.hasMinimumArea = std::ranges::any_of(
      problem_.rules, [](const FigureRules& r) { return r.gridLayer >= 0 && r.basic.minArea > 0; });
  state_.strategy = problem_.strategy;
  state_.cellCosts = m.cellCosts.borrow(problem_.cellCosts);
  state_.vias = m.vias.assign(problem_.vias);
  state_.accessPoints = m.accessPoints.borrow(problem_.access.points);
  state_.terminals = m.terminals.borrow(problem_.access.terminals);
  state_.goals = m.goals.borrow(problem_.order.goals);
  state_.guides = m.guides.borrow(problem_.order.guides);
  state_.wireStyles = m.wireStyles.assign(problem_.wireStyles);
  state_.netOrder = m.netOrder.assign(problem_.order.nets);

  state_.accessWords = m.accessWords.reserve(problem_.access.points.size());
  state_.gates = m.gates.reserve(problem_.access.points.size());
  state_.tickets = m.tickets.reserve(grid.cellCount());
  if (grid.cellCount() <= kMostCellsPerTerminalIfDense * terminals) {
    m.cells.takePages();
    m.tickets.takePages();
  }
  state_.wantsTask = m.wantsTask.reserve(problem_.order.nets.size());
  state_.chosen = m.chosen.reserve(problem_.order.nets.size());
  state_.counters = m.counters.reserve(1);
}

void Engine::indexAccessPoints() {
  Memory& m = *memory_;
  const auto points = static_cast<int>(problem_.access.points.size());
  const auto bins = static_cast<int>(problem_.rules.size()) * state_.tiling.count();
  state_.firstTileEntry = m.firstTileEntry.reserve(bins);
  state_.firstAccessEntry = m.firstAccessEntry.reserve(bins + 1);
  state_.accessEntries = m.accessEntries.reserve(points);
  state_.accessReach = m.accessReach.reserve(problem_.rules.size());
  backend_.run(step::IndexAccess{false}, state_, points);
  backend_.exclusiveSum(state_.firstAccessEntry, bins + 1);
  backend_.run(step::IndexAccess{true}, state_, points);
}

void Engine::plantTrees() {
  const PinAccess& access = problem_.access;
  const std::vector<NetId>& order = problem_.order.nets;
  std::vector<NetState> nets;
  resizeLarge(nets, problem_.order.plans.size());
  shareOut(std::ssize(order), kNetsPerChunk, [&](int, int32_t i) {
    const NetPlan& plan = problem_.order.plans[order[i]];
    const IndexRange terminals = access.terminalsOf[order[i]];
    const Terminal& last = access.terminals[terminals.stop - 1];
    NetState& net = nets[indexOf(order[i])];
    net.firstNode = kFirstNodesPerTerminal * terminals.first;
    net.nodeCount = 1;
    net.nodeCapacity = kFirstNodesPerTerminal * terminals.size();
    net.owner = plan.owner;
    net.goals = plan.goals;
    net.guides = plan.guides;
    net.terminals = terminals;
    net.firstStyle = problem_.firstStyle[plan.owner];
    net.accessPoints = {access.terminals[terminals.first].firstAccess,
                        last.firstAccess + last.accessCount};
    net.startRound = plan.startRound;
    net.highPins = highPinsOf(problem_, net.accessPoints);
  });
  counters_.nodesUsed = kFirstNodesPerTerminal * static_cast<int32_t>(access.terminals.size());
  state_.nets = memory_->nets.assign(nets);
  state_.nodes = memory_->nodes.reserve(counters_.nodesUsed);
  backend_.run(step::Plant{}, state_, static_cast<int>(order.size()));
}

RoundResult Engine::run(const Round& round) {
  const Round last = state_.round;
  state_.round = round;
  state_.round.number = last.number + 1;
  state_.round.firstTicket = last.firstTicket + last.taskCount;
  state_.round.oldSuspects = counters_.conflicts;
  counters_ = {counters_.nodesUsed, counters_.entriesUsed};
  memory_->counters.assign({&counters_, 1});

  const int count = chooseTasks();
  state_.round.taskCount = count;
  if (count > 0) {
    planTasks(count);
    search(count);
    commit(count);
  }
  examine();
  searches_ += counters_.searches;
  regrownWindows_ += counters_.regrownWindows;
  return {count + counters_.laterNets, counters_.searches, counters_.commits, counters_.conflicts};
}

void Engine::readCounters() { counters_ = memory_->counters.read(0); }

int Engine::chooseTasks() {
  const auto nets = static_cast<int>(problem_.order.nets.size());
  backend_.run(step::Choose{}, state_, nets);
  backend_.select(state_.wantsTask, nets, memory_->chosen.data(), &state_.counters->tasks);
  readCounters();
  return counters_.tasks;
}

void Engine::planTasks(int count) {
  Memory& m = *memory_;
  state_.tasks = m.tasks.reserve(count);
  state_.searchOrder = m.searchOrder.reserve(count);
  state_.searchSizes = m.searchSizes.reserve(count);
  state_.drafts = m.scratchFor<DraftNode>(counters_.draftNodes);
  backend_.run(step::Plan{}, state_, count);
  if (state_.round.phase == Phase::kRepair) backend_.run(step::RaiseHistory{}, state_, count);
  backend_.sortDescending(state_.searchSizes, state_.searchOrder, count);
  readCounters();
}

void Engine::search(int count) {
  Memory& m = *memory_;
  SearchRecord record;
  if (verify_) {
    record.offsets.push_back(0);
    for (const Task& task : m.tasks.download(count)) {
      record.offsets.push_back(record.offsets.back() +
                               (task.outcome == Outcome::kIdle ? 0 : task.cells));
    }
    state_.windowCopies = m.windowCopies.reserve(record.offsets.back());
    state_.windowCopyOffsets = m.windowCopyOffsets.assign(record.offsets);
  }
  backend_.search(state_, count, counters_.windows);
  if (verify_) {
    record.tasks = m.tasks.download(count);
    record.nets = m.nets.download(problem_.order.plans.size());
    record.gates = m.gates.download(problem_.access.points.size());
    record.cells = m.windowCopies.download(record.offsets.back());
    verifiedSearches_ += verifySearches(problem_, state_.round, record);
  }
}

void Engine::commit(int count) {
  Memory& m = *memory_;
  backend_.run(step::Splice{}, state_, count);
  readCounters();
  const size_t oldSuspects = state_.round.oldSuspects;
  state_.going = m.going.reserve(counters_.mostRemoved);
  state_.suspects = m.suspects.reserve(oldSuspects + counters_.mostAdded, oldSuspects);
  state_.cameBack = m.cameBack.reserve(counters_.mostAdded);
  state_.nodes =
      m.nodes.reserve(size_t(counters_.nodesUsed) + counters_.newNodes, counters_.nodesUsed);
  backend_.run(step::Commit{}, state_, count);
  readCounters();
  reserveTileEntries(size_t(counters_.entriesUsed) + counters_.newEntries);
  const step::Remove remove{counters_.removed};
  backend_.run(remove, state_, remove.items());
  const step::Add add{counters_.added};
  backend_.run(add, state_, add.items());
}

/// A CPU waits for memory at each link of a scattered list, so a move serves to gather them.
void Engine::reserveTileEntries(size_t count) {
  Buffer<TileEntry>& entries = memory_->tileEntries;
  if (backend_.runsOnHost() && count > entries.capacity()) {
    Buffer<TileEntry> larger(backend_, count + count / kEntriesPerSpare);
    larger.takePages();
    gatherTileLists({state_.firstTileEntry, problem_.rules.size() * state_.tiling.count()},
                    entries.data(), larger.data());
    entries.swap(larger);
  }
  state_.tileEntries = entries.reserve(count, counters_.entriesUsed);
}

/// Only repair acts on conflicts. Until then, the figures that were added just pile up as suspects.
void Engine::examine() {
  Memory& m = *memory_;
  const int suspects = state_.round.oldSuspects + counters_.added;
  if (state_.round.phase != Phase::kRepair) {
    readCounters();
    counters_.conflicts = suspects;
    return;
  }
  state_.conflicting = m.scratchFor<NetFigure>(suspects);
  backend_.run(step::Examine{}, state_, suspects);
  readCounters();
  backend_.copy(state_.suspects, state_.conflicting, counters_.conflicts * sizeof(NetFigure));
}

void Engine::complain(std::span<const Complaint> complaints) {
  backend_.run(step::Complain{memory_->complaints.assign(complaints)}, state_,
               static_cast<int>(complaints.size()));
}

void Engine::setFences(std::span<const Fence> fences) {
  state_.fences = memory_->fences.assign(fences);
  state_.fenceCount = static_cast<int32_t>(fences.size());
}

step::Trees Engine::treesOf(Routes routes) const {
  if (routes == Routes::kCurrent) return {state_.nets, state_.nodes};
  return {memory_->remembered.nets.data(), memory_->remembered.nodes.data()};
}

void Engine::pack(Routes routes, const int32_t* chosen, int count, PackedForest& forest) const {
  step::Pack packing{treesOf(routes), chosen, forest.offsets.reserve(count + 1)};
  backend_.run(packing, state_, count);
  backend_.exclusiveSum(packing.offsets, count + 1);
  forest.netCount = count;
  forest.nodeCount = forest.offsets.read(count);
  packing.to = {forest.nets.reserve(count), forest.nodes.reserve(forest.nodeCount)};
  backend_.run(packing, state_, count);
}

void Engine::remember() {
  pack(Routes::kCurrent, nullptr, problem_.order.plans.count(), memory_->remembered);
}

Forest Engine::download(Routes routes) const {
  if (routes == Routes::kRemembered) return memory_->remembered.download();
  PackedForest forest{backend_};
  pack(routes, nullptr, problem_.order.plans.count(), forest);
  return forest.download();
}

std::vector<NetId> Engine::update(Forest& forest, Routes routes) const {
  const int nets = problem_.order.plans.count();
  RawVector<uint64_t> signatures(nets);
  shareOut(nets, kNetsPerChunk, [&](int, int32_t i) { signatures[i] = forest.nets[i].signature; });
  const Buffer<uint64_t> known(backend_, signatures);
  const Buffer<uint8_t> flags(backend_, nets);
  const Buffer<int32_t> chosen(backend_, nets + 1);  // And their number.
  backend_.run(step::FlagChanged{treesOf(routes).nets, known.data(), flags.data()}, state_, nets);
  backend_.select(flags.data(), nets, chosen.data(), chosen.data() + nets);
  PackedForest newer{backend_};
  pack(routes, chosen.data(), chosen.read(nets), newer);
  std::vector<NetId> changed = chosen.download<std::vector<NetId>>(newer.netCount);
  forest.takeOver(changed, newer.download());
  return changed;
}

}  // namespace mikami
