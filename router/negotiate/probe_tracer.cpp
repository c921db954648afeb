#include "router/negotiate/probe_tracer.hpp"

#include <span>

#include "router/search/classic_path.hpp"
#include "router/search/classic_probes.hpp"
#include "router/search/line_probes.hpp"
#include "router/search/serial_search.hpp"
#include "router/search/trace_back.hpp"

namespace mikami {
namespace {

/// About a megabyte of a page, and many times what a search of the usual size has.
constexpr size_t kMostLines = 30'000;
/// Each sweep is found by comparing the whole window. This many cells take about a second.
constexpr int64_t kMostComparedCells = 300'000'000;

/// Says where the cells of a window lie.
class Locator {
 public:
  Locator(const Grid& grid, const Window& window) : grid_(grid), window_(window) {}

  [[nodiscard]] LayerBox lineOf(Place from, Place to) const {
    const LayerId layer =
        window_.isPlain() ? static_cast<LayerId>(from.layer) : grid_.layers[from.layer].layer;
    return {layer, boxOf(pointOf(from), pointOf(to))};
  }
  [[nodiscard]] LayerBox cellAt(int index) const {
    const Place place = window_.placeOf(index);
    return lineOf(place, place);
  }
  [[nodiscard]] Box extent() const {
    Box box = emptyBox();
    for (int l = 0; l < window_.layerCount; ++l) {
      const WindowLayer& layer = window_.layers[l];
      if (layer.width == 0 || layer.height == 0) continue;
      box = hull(box, lineOf({l, 0, 0}, {l, layer.width - 1, layer.height - 1}).box);
    }
    return box;
  }

 private:
  [[nodiscard]] Point pointOf(Place place) const {
    if (!window_.isPlain()) return window_.pointOf(place);
    const WindowLayer& layer = window_.layers[place.layer];
    return {layer.columns.first + place.column, layer.rows.first + place.row};
  }

  const Grid& grid_;
  const Window& window_;
};

/// Watches one kind of search, and turns the labels that each step changed into lines.
class SweepWatch : public Unwatched {
 public:
  SweepWatch(const Window& window, const Locator& locator, SearchKind kind, SearchReplay& replay)
      : window_(window),
        locator_(locator),
        isClassic_(kind == SearchKind::kMikami),
        replay_(replay),
        words_(window.labels, window.departures + window.cellCount()) {}

  void beginLevel() { ++level_; }

  void afterStep(ProbeStep step) {
    compared_ += window_.cellCount();
    isFull_ = isFull_ || lines_ > kMostLines || compared_ > kMostComparedCells;
    replay_.isAbridged = replay_.isAbridged || isFull_;
    if (isFull_) return;
    if (step != ProbeStep::kSeed) noteSweep(step);
    before_.assign(words_.begin(), words_.end());
  }

 private:
  /// The lowest bit of a cost's label is only a note of work to do.
  [[nodiscard]] bool hasChanged(ptrdiff_t word) const {
    return ((words_[word] ^ before_[word]) >> (isClassic_ ? 0U : 1U)) != 0;
  }

  void noteSweep(ProbeStep step) {
    const ptrdiff_t first =
        step == ProbeStep::kVias && !isClassic_ ? window_.departures - window_.labels : 0;
    ProbeSweep sweep{level_, "", {}};
    Mark any = 0;
    for (int index = 0; index < window_.cellCount(); ++index) {
      if (!hasChanged(first + index)) continue;
      any = words_[index];
      if (step == ProbeStep::kVias) sweep.lines.push_back(locator_.cellAt(index));
    }
    if (step != ProbeStep::kVias) sweep.lines = linesAlong(step == ProbeStep::kRows);
    if (sweep.lines.empty()) return;
    sweep.name = nameOf(step);
    if (isClassic_) {
      sweep.level = mark::levelOf(any);
      sweep.name += mark::isOf(any, mark::kSource) ? " from the source" : " from the target";
    }
    lines_ += sweep.lines.size();
    replay_.sweeps.push_back(std::move(sweep));
  }

  [[nodiscard]] std::string nameOf(ProbeStep step) const {
    if (step == ProbeStep::kVias)
      return window_.isPlain() && !isClassic_ ? "bends and vias" : "vias";
    return step == ProbeStep::kRows ? "rows" : "columns";
  }

  /// True if the last step changed the cell that the move leads to, and came this way.
  [[nodiscard]] bool cameBy(Place from, Move move, int to) const {
    if (!hasChanged(to)) return false;
    const int index = window_.indexOf(from);
    const Label here = window_.labels[index];
    const Label there = window_.labels[to];
    Place next;
    if (isClassic_) {
      return mark::isOf(here, mark::sideOf(there)) &&
             leadsOpenly(window_, window_.cells, from, move, next);
    }
    const Cost step = window_.isPlain() ? plain::priceOf(window_.cells[to])
                                        : window_.step(from, index, move, next);
    return costOf(std::min(here, window_.departures[index])) + step == costOf(there);
  }

  [[nodiscard]] std::vector<LayerBox> linesAlong(bool rows) const {
    std::vector<LayerBox> lines;
    for (int l = 0; l < window_.layerCount; ++l) {
      const WindowLayer& layer = window_.layers[l];
      for (int line = 0; line < (rows ? layer.height : layer.width); ++line) {
        addStretches(rows ? Place{l, 0, line} : Place{l, line, 0}, rows, lines);
      }
    }
    return lines;
  }

  /// Those of one row or column, which starts at `low`.
  void addStretches(Place low, bool rows, std::vector<LayerBox>& lines) const {
    if (window_.layers[low.layer].width == 0 || window_.layers[low.layer].height == 0) return;
    const Move up = rows ? Move::kEast : Move::kNorth;
    const Move down = rows ? Move::kWest : Move::kSouth;
    bool isUnderWay = false;
    for (Place high; window_.leads(low, up, high); low = high) {
      const bool isProbed =
          cameBy(low, up, window_.indexOf(high)) || cameBy(high, down, window_.indexOf(low));
      if (isProbed && !isUnderWay) lines.push_back(locator_.lineOf(low, low));
      if (isProbed) lines.back().box = hull(lines.back().box, locator_.lineOf(high, high).box);
      isUnderWay = isProbed;
    }
  }

  const Window& window_;
  const Locator& locator_;
  bool isClassic_;
  SearchReplay& replay_;
  std::span<const uint32_t> words_;  ///< The labels, then on a plain grid the departures.
  std::vector<uint32_t> before_;
  int32_t level_ = 0;
  size_t lines_ = 0;
  int64_t compared_ = 0;
  bool isFull_ = false;
};

void noteEnds(const Window& window, const Locator& locator, SearchReplay& replay) {
  forEachMarkedCell(window, cell::kSourceLine,
                    [&](int index) { replay.source.push_back(locator.cellAt(index)); });
  forEachMarkedCell(window, cell::kTargetLine,
                    [&](int index) { replay.target.push_back(locator.cellAt(index)); });
  for (const Gate& gate : std::span(window.gates, window.gateCount)) {
    (gate.isTarget ? replay.target : replay.source).push_back(locator.cellAt(gate.cell));
  }
}

}  // namespace

SearchReplay traceProbes(const State& state, const Task& task, const Window& loaded) {
  std::vector<uint32_t> memory(loaded.size.words());
  std::copy_n(loaded.cells, loaded.cellCount(), memory.begin());
  Window window = loaded;
  window.frame(state.grid, task.box, memory.data(), loaded.size.layout);

  const Locator locator(state.grid, window);
  SearchReplay replay;
  replay.window = locator.extent();
  for (const WindowLayer& layer : std::span(window.layers).first(window.layerCount)) {
    replay.cells += int64_t{layer.width} * layer.height;
  }
  noteEnds(window, locator, replay);
  const auto noteCrossing = [&] {
    if (window.best != kNoArrival) replay.crossing = locator.cellAt(arrivalCell(window.best));
  };
  const SerialTeam team;
  searchAs(
      team, state.strategy.search, window,
      [&] {
        probeClassic(team, window, state.strategy,
                     SweepWatch(window, locator, SearchKind::kMikami, replay));
        noteCrossing();
      },
      [&] {
        probeCheapest(team, window, state.strategy,
                      SweepWatch(window, locator, SearchKind::kCheapest, replay));
        noteCrossing();
      });
  if (replay.crossing) {
    traceBack(window, [&](Place place) { replay.path.push_back(locator.lineOf(place, place)); });
  }
  return replay;
}

}  // namespace mikami
