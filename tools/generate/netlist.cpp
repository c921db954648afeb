#include "tools/generate/netlist.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "tools/generate/process.hpp"
#include "tools/generate/random.hpp"

namespace mikami::generate {
namespace {

/// The share of sites under cells: usual for a block that is meant to route with ease.
constexpr int32_t kUtilizationPercent = 60;
/// A square of cells with this side shares a clock buffer, which makes nets of about 30 pins.
constexpr int32_t kClockRegionSide = 14;

/// How many cells away an input looks for its driver. A placer leaves most nets short.
struct Reach {
  int32_t percent = 0;
  int32_t cells = 0;
};
constexpr std::array<Reach, 3> kReaches = {{{90, 2}, {9, 10}, {1, 50}}};

int32_t squareSide(int32_t count) { return static_cast<int32_t>(std::ceil(std::sqrt(count))); }

int32_t sitesOf(const Cell& cell) { return static_cast<int32_t>(cell.type->sites.size()); }

int32_t sitesOf(std::span<const Cell> cells) {
  int32_t sites = 0;
  for (const Cell& cell : cells) sites += sitesOf(cell);
  return sites;
}

/// Cells fill a square array, line by line. A cell with its share of empty sites is about as wide
/// as it is high, so that distance in the array stands for distance on the die.
class NetlistBuilder {
 public:
  NetlistBuilder(int32_t nets, uint64_t seed, int32_t reachPercent)
      : random_(seed),
        reachPercent_(reachPercent),
        portsPerSide_(squareSide(nets) / 4),
        cellCount_(nets - 2 * portsPerSide_),
        columns_(squareSide(cellCount_)) {
    netlist_.rows = (cellCount_ + columns_ - 1) / columns_;
  }

  Netlist build() && {
    chooseCells();
    placeCells();
    connectClocks();
    for (int32_t cell = 0; cell < cellCount_; ++cell) connectToFreeInput(cell, cell);
    addPorts();
    connectFreeInputs();
    return std::move(netlist_);
  }

 private:
  /// The last row may be short; the cells above it stand in for those that it lacks.
  [[nodiscard]] int32_t cellAt(int32_t column, int32_t row) const {
    const int32_t cell =
        std::min(row, netlist_.rows - 1) * columns_ + std::min(column, columns_ - 1);
    return cell < cellCount_ ? cell : cell - columns_;
  }

  [[nodiscard]] int32_t clockBufferOf(int32_t cell) const {
    const auto middle = [](int32_t at) {
      return at - at % kClockRegionSide + kClockRegionSide / 2;
    };
    return cellAt(middle(cell % columns_), middle(cell / columns_));
  }

  int32_t otherCellNear(int32_t cell, int32_t reach) {
    const auto near = [&](int32_t at, int32_t count) {
      return random_.between(std::max(at - reach, 0), std::min(at + reach, count - 1));
    };
    int32_t other = cell;
    while (other == cell) {
      const int32_t column = near(cell % columns_, columns_);
      other = cellAt(column, near(cell / columns_, netlist_.rows));
    }
    return other;
  }

  int32_t drawReach() {
    int32_t percent = random_.between(0, 99);
    size_t chosen = 0;
    while (percent >= kReaches[chosen].percent) percent -= kReaches[chosen++].percent;
    return std::max(1, kReaches[chosen].cells * reachPercent_ / 100);
  }

  /// Deals from whole decks of the library, so that even a few cells have inputs for all nets.
  void chooseCells() {
    std::vector<const CellType*> deck;
    for (int32_t cell = 0; cell < cellCount_; ++cell) {
      if (deck.empty()) {
        for (const CellType& type : kLogicCells) deck.push_back(&type);
        random_.shuffle(deck);
      }
      const CellType* type = clockBufferOf(cell) == cell ? &kClockBuffer : deck.back();
      deck.pop_back();
      netlist_.cells.push_back({type, cell / columns_, 0, random_.between(0, 1) == 1});
      netlist_.nets.push_back({{cell, kOutputPin}});
      std::string& inputs = freeInputs_.emplace_back(type->sites);
      std::erase_if(inputs, [](char site) { return !isPin(site) || site == kOutputPin; });
    }
  }

  std::span<Cell> cellsOfRow(int32_t row) {
    return std::span(netlist_.cells)
        .subspan(row * columns_, std::min(columns_, cellCount_ - row * columns_));
  }

  void placeCells() {
    int32_t& sites = netlist_.sitesPerRow;
    sites = sitesOf(netlist_.cells) / netlist_.rows * 100 / kUtilizationPercent;
    for (int32_t row = 0; row < netlist_.rows; ++row) {
      sites = std::max(sites, sitesOf(cellsOfRow(row)));
    }
    for (int32_t row = 0; row < netlist_.rows; ++row) spreadOverRow(cellsOfRow(row));
  }

  /// Random gaps leave some cells abutting, which is where pin access is hard.
  void spreadOverRow(std::span<Cell> cells) {
    const auto count = static_cast<int32_t>(cells.size());
    const int32_t empty = std::max(netlist_.sitesPerRow * count / columns_ - sitesOf(cells), 0);
    std::vector<int32_t> emptyBefore(count);
    for (int32_t& sites : emptyBefore) sites = random_.between(0, empty);
    std::ranges::sort(emptyBefore);
    int32_t used = 0;
    for (int32_t i = 0; i < count; ++i) {
      cells[i].site = used + emptyBefore[i];
      used += sitesOf(cells[i]);
    }
  }

  void connectClocks() {
    for (int32_t cell = 0; cell < cellCount_; ++cell) {
      if (std::erase(freeInputs_[cell], kClockPin) > 0) {
        netlist_.nets[clockBufferOf(cell)].push_back({cell, kClockPin});
      }
    }
  }

  void connectToFreeInput(int32_t net, int32_t nearCell) {
    int32_t reach = kReaches[0].cells;
    int32_t sink = otherCellNear(nearCell, reach);
    while (freeInputs_[sink].empty()) sink = otherCellNear(nearCell, ++reach);
    netlist_.nets[net].push_back({sink, freeInputs_[sink].back()});
    freeInputs_[sink].pop_back();
  }

  void connectFreeInputs() {
    for (int32_t cell = 0; cell < cellCount_; ++cell) {
      for (const char input : freeInputs_[cell]) {
        netlist_.nets[otherCellNear(cell, drawReach())].push_back({cell, input});
      }
    }
  }

  /// Evenly spaced: inputs on the left and at the bottom, outputs opposite.
  void addPorts() {
    for (int32_t slot = 0; slot < portsPerSide_; ++slot) {
      const auto share = [&](int32_t whole) {
        return whole * (2 * slot + 1) / (2 * portsPerSide_);
      };
      const int32_t row = share(netlist_.rows);
      const int32_t column = share(columns_);
      const Coord y = row * kRowHeight + kRowHeight / 2;
      const Coord x = share(netlist_.sitesPerRow) * kSiteWidth;
      addInputPort(Side::kLeft, y, cellAt(0, row));
      addInputPort(Side::kBottom, x, cellAt(column, 0));
      netlist_.ports.push_back({Side::kRight, y, false, cellAt(columns_, row)});
      netlist_.ports.push_back({Side::kTop, x, false, cellAt(column, netlist_.rows)});
    }
  }

  void addInputPort(Side side, Coord along, int32_t nearCell) {
    const auto net = static_cast<int32_t>(netlist_.nets.size());
    netlist_.nets.emplace_back();
    netlist_.ports.push_back({side, along, true, net});
    connectToFreeInput(net, nearCell);
  }

  Random random_;
  int32_t reachPercent_;
  int32_t portsPerSide_;
  int32_t cellCount_;
  int32_t columns_;
  Netlist netlist_;
  std::vector<std::string> freeInputs_;  ///< For each cell, the names of its unconnected inputs.
};

}  // namespace

Netlist makeNetlist(int32_t nets, uint64_t seed, int32_t reachPercent) {
  return NetlistBuilder(nets, seed, reachPercent).build();
}

}  // namespace mikami::generate
