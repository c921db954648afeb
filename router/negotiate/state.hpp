#pragma once

#include <array>
#include <cstdint>

#include "router/access/access_point.hpp"
#include "router/grid/tiling.hpp"
#include "router/search/window.hpp"

namespace mikami {

inline constexpr int32_t kNoIndex = -1;

/// A node of a net's tree: a terminal, or a cell where the route ends, bends, forks or changes
/// layer. It also stands for the edge to its parent: a wire, a via, or an access point.
struct Node {
  Point at;
  int32_t parent = kNoIndex;
  int32_t access = kNoIndex;    ///< Set if the edge joins a terminal to a cell.
  int32_t terminal = kNoIndex;  ///< Set if the node is no cell.
  Coord patchBefore = 0;        ///< How far a minimum-area patch reaches along the track.
  Coord patchAfter = 0;
  uint8_t layer = 0;
  uint8_t sweeps = 0;  ///< The number of polishing sweeps that have passed over the edge.

  [[nodiscard]] MIKAMI_HD bool isCell() const { return terminal == kNoIndex; }
  [[nodiscard]] MIKAMI_HD bool hasPatch() const { return patchBefore + patchAfter > 0; }
};

/// The two parts of a net that a search joins.
enum class Part : uint8_t { kRooted, kLoose, kUnknown };

/// A node of the copy of a tree that one task edits.
struct DraftNode : Node {
  int32_t origin = kNoIndex;  ///< The node of the stored tree that has the very same figures.
  int32_t children = 0;
  int32_t child = kNoIndex;  ///< The only child, if there is just one.
  int32_t piece = kNoIndex;  ///< The topmost node of the metal that it shares on its layer.
  Coord pieceLength = 0;
  int32_t part = static_cast<int32_t>(Part::kUnknown);
  int32_t touched = 0;  ///< Set where the edit changed the metal.
  bool isRemoved = false;
};

/// The next thing for a growing net to reach: a terminal, or a waypoint of a long connection.
struct Goal {
  Box box;
  int32_t terminal = kNoIndex;
  uint8_t lowest = 0;  ///< The layers of a waypoint.
  uint8_t highest = 0;
  bool endsOnlyWay = false;  ///< The way to it has one layer, on which nets cannot cross.
};

/// A rectangle of a route guide.
struct GuideBox {
  Box box;
  int32_t layer = 0;
};

/// A box whose edge one net should cross only above layer `highest`.
struct Fence {
  NetId net = NetId::kNone;
  Box box;
  int32_t highest = 0;
};

/// How a non-default rule draws on one layer of the grid.
struct WireStyle {
  Coord halfWidth = 0;
  Coord clearance = 0;
  ViaFigures up;
};

/// A place where a net should be rerouted, packed so that an atomic minimum picks one.
using Nomination = uint64_t;
inline constexpr Nomination kNoNomination = ~Nomination{0};

struct NetState {
  Nomination nomination = kNoNomination;
  uint64_t signature = 0;      ///< The sum of its figures' hashes.
  NetId owner = NetId::kNone;  ///< The design's net: itself, unless it is a strand of a large one.
  int32_t firstNode = 0;
  int32_t nodeCount = 0;
  int32_t nodeCapacity = 0;
  IndexRange goals;  ///< Those still to reach.
  IndexRange guides;
  IndexRange terminals;
  int32_t firstStyle = kNoIndex;  ///< Of its non-default rule; one follows for each grid layer.
  IndexRange accessPoints;
  int32_t tip = kNoIndex;  ///< The node at the last waypoint.
  int32_t startRound = 0;
  int32_t failures = 0;  ///< Searches in a row that found no path; each doubles the next margin.
  int32_t sweeps = 0;    ///< Polishing sweeps that it has finished.
  Box highPins = emptyBox();  ///< Around its access points above the wire layers.
};

enum class Phase : uint8_t { kGrow, kRepair, kPolish };

enum class Outcome : uint8_t { kPlanned, kIdle, kNoPath, kTraced, kUnchanged, kChanged };

/// How a path meets one of the two parts: on a line, or through an access point at a terminal.
struct PathEnd {
  int32_t terminalNode = kNoIndex;
  int32_t access = kNoIndex;
  bool isOnVerticalLine = false;
};

/// One search for one net: the connection of two parts of it within a window.
struct Task {
  NetId net = NetId::kNone;
  Outcome outcome = Outcome::kPlanned;
  DraftNode* nodes = nullptr;
  int32_t nodeCount = 0;
  int32_t nodeCapacity = 0;
  std::array<int32_t, 2> looseEnds{kNoIndex, kNoIndex};  ///< May dangle after the edit.
  int32_t tip = kNoIndex;
  Box box;
  std::array<Box, 2> extents{emptyBox(), emptyBox()};  ///< What lies in it of each `Part`.
  Cost formerCost = 0;  ///< Of the metal that was ripped up, without penalties.
  int64_t cells = 0;
  int64_t words = 0;    ///< That its search needs, beside the cells.
  uint64_t choice = 0;  ///< Where the team settles on a node, by an atomic minimum.
  uint64_t signatureChange = 0;
  Point focus;  ///< The conflict to repair.
  int32_t focusNode = kNoIndex;
  int32_t fights = 0;          ///< Over the focus, if the repair is local.
  int32_t conflictFactor = 1;  ///< On the round's price of a conflict.
  bool focusIsFlaw = false;
  bool shunsFocusLayer = false;  ///< A conflict there is a last resort.
  bool isWalledIn = false;       ///< The source is a terminal that no window has a way out of.
  int32_t gateCount = 0;
  int32_t firstCorner = 0;  ///< The path's are the last nodes, from the target to the source.
  PathEnd atTarget;
  PathEnd atSource;
  IndexRange going;   ///< Its figures in `State::going`; until it commits, only their number.
  IndexRange coming;  ///< The same among the suspects.
  Arrival best = kNoArrival;
};

/// Tells apart the figures of one net that have the same box.
enum FigureRole : uint32_t {
  kFixedRole,
  kPatchRole,
  kWireRole,
  kRuledWireRole,
  kViaBelowRole,
  kViaAboveRole,
  kAccessRole,  ///< And all above it.
};

/// A figure of a routed net.
struct NetFigure {
  Figure figure;
  NetId net = NetId::kNone;     ///< Of the design.
  NetId strand = NetId::kNone;  ///< Whose tree it belongs to; none if it cannot give way.
  uint32_t role = 0;            ///< Tells apart the figures of one net that have the same box.
  int32_t round = 0;            ///< In which it was added.

  /// It is listed in the tiles under this box.
  [[nodiscard]] MIKAMI_HD Box listedBox() const { return grown(figure.box, figure.clearance); }
};

/// A figure that a net gives up.
struct GoingFigure {
  NetFigure item;
  int32_t comesBack = 0;  ///< The new route has it too, so that its pressure and entries stay.
};

/// A link in the list of figures that touch one tile. Entry 0 ends every list.
struct TileEntry {
  NetFigure item;
  int32_t next = 0;
  int32_t isFree = 0;
};

/// An access point in the list of its tile.
struct AccessEntry {
  Box reach;  ///< Around its figures.
  int32_t access = 0;
  NetId net = NetId::kNone;
};

/// The sum and the greatest of a round's `Task::words`.
struct WindowDemand {
  int32_t mostWords = 0;
  uint64_t allWords = 0;
};

/// The few numbers that the host reads between steps.
struct Counters {
  int32_t nodesUsed = 0;
  int32_t entriesUsed = 1;
  // The rest start at zero in every round.
  int32_t tasks = 0;
  int32_t laterNets = 0;  ///< Have work left in this phase, but no task in this round.
  int32_t draftNodes = 0;
  int32_t draftNodesUsed = 0;
  WindowDemand windows{};
  int32_t searches = 0;
  int32_t regrownWindows = 0;
  int32_t mostRemoved = 0;  ///< Of figures, if all tasks commit.
  int32_t mostAdded = 0;
  int32_t newNodes = 0;  ///< At most this much of the node pool is needed.
  int32_t newEntries = 0;
  int32_t removed = 0;
  int32_t added = 0;
  int32_t conflicts = 0;
  int32_t commits = 0;
};

/// What one round is to do.
struct Round {
  Phase phase = Phase::kGrow;
  int32_t number = 0;
  int32_t numberInPhase = 0;
  int32_t sweep = 0;
  int32_t roundsPerWideRound = 1;  ///< In late repair.
  int32_t stirsOneIn = 0;  ///< Of the nets beside a conflict, so many are rerouted too; 0 for none.
  uint32_t firstTicket = 0;
  int32_t taskCount = 0;
  int32_t oldSuspects = 0;
  CostModel costs;
};

/// A view of all that negotiation works on, in the memory of one back end. Steps take it by value.
struct State {
  // Fixed for a run.
  Grid grid;
  Box gridExtent;
  Tiling tiling;
  Coord pitch = 0;
  Coord placementStep = 1;
  Coord figureReach = 0;  ///< No pressure lies further than this from the edge that causes it.
  bool hasMinimumArea = false;
  Strategy strategy;
  const int16_t* cellCosts = nullptr;  ///< Only of a plain grid; see `pricePlainCells`.
  const ViaFigures* vias = nullptr;
  const AccessPoint* accessPoints = nullptr;
  const Terminal* terminals = nullptr;
  const Goal* goals = nullptr;
  const GuideBox* guides = nullptr;
  const WireStyle* wireStyles = nullptr;
  const NetId* netOrder = nullptr;
  int32_t* firstAccessEntry = nullptr;  ///< By the bin of an access point's lowest layer.
  AccessEntry* accessEntries = nullptr;
  Coord* accessReach =
      nullptr;  ///< By that layer: how far figures lie from a centre; 0 if it has none.
  const NetFigure* kept = nullptr;
  const IndexRange* keptOf = nullptr;  ///< By net of the design; null if there are none.

  // Added to as antennas are found.
  const Fence* fences = nullptr;  ///< Sorted by net.
  int32_t fenceCount = 0;

  // The routes.
  NetState* nets = nullptr;
  Node* nodes = nullptr;
  Cell* accessWords = nullptr;  ///< Pressure, as `Element::kUp`, and history of each access point.
  int32_t* firstTileEntry = nullptr;
  TileEntry* tileEntries = nullptr;
  uint32_t* tickets = nullptr;  ///< By cell: the best ticket that has claimed it.

  // One round's work.
  Round round;
  Counters* counters = nullptr;
  uint8_t* wantsTask = nullptr;  ///< By place in `netOrder`.
  const int32_t* chosen = nullptr;
  Task* tasks = nullptr;
  int32_t* searchOrder = nullptr;  ///< The tasks, the largest window first.
  uint32_t* searchSizes = nullptr;
  DraftNode* drafts = nullptr;
  Gate* gates = nullptr;  ///< Each net has a place for each of its access points.
  GoingFigure* going = nullptr;
  NetFigure* suspects = nullptr;  ///< In conflict before this round, or added in it.
  uint8_t* cameBack = nullptr;    ///< For each that was added: it is pressed and listed already.
  NetFigure* conflicting = nullptr;

  // Only to verify searches: a copy of each window's cells.
  Cell* windowCopies = nullptr;
  const int64_t* windowCopyOffsets = nullptr;

  [[nodiscard]] MIKAMI_HD WindowLayout windowLayout() const {
    return {strategy.memory, cellCosts != nullptr};
  }
  [[nodiscard]] MIKAMI_HD NetState& net(NetId id) const { return nets[indexOf(id)]; }
  [[nodiscard]] MIKAMI_HD Node* treeOf(NetId id) const { return nodes + net(id).firstNode; }
};

}  // namespace mikami
