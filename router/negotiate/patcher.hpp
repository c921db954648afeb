#pragma once

#include "router/negotiate/conflicts.hpp"
#include "router/negotiate/draft.hpp"

namespace mikami {

/// Gives the pieces of metal that an edit left below the minimum area a patch along their track,
/// on the side where it presses least on other nets.
template <class Team>
class Patcher {
 public:
  MIKAMI_HD Patcher(const Team& team, const State& state, Task& task)
      : team_(team), state_(state), task_(task), draft_(task) {}

  MIKAMI_HD void run() const {
    if (!state_.hasMinimumArea) return;
    for (const int i : share(team_, draft_.size())) {
      if (!isLiveCell(i)) continue;
      int top = i;
      while (isWire(draft_.nodes(), top)) top = draft_[top].parent;
      draft_[i].piece = top;
      const Box line = centreLine(draft_.nodes(), i);
      Team::Shared::add(draft_[top].pieceLength, line.dx() + line.dy());
      if (i != top && draft_[i].touched != 0) Team::Shared::setBits(draft_[top].touched, 1);
    }
    team_.sync();
    // Each top node reads the edges of others, and writes only its own patch.
    for (const int i : share(team_, draft_.size())) {
      if (!isLiveCell(i) || draft_[draft_[i].piece].touched == 0) continue;
      const Patch patch = draft_[i].piece == i ? patchFor(i) : Patch{};
      DraftNode& node = draft_[i];
      if (patch.before == node.patchBefore && patch.after == node.patchAfter) continue;
      node.patchBefore = patch.before;
      node.patchAfter = patch.after;
      node.origin = kNoIndex;
    }
    team_.sync();
  }

 private:
  struct Patch {
    Coord before = 0;
    Coord after = 0;
  };

  /// The rectangles of a small piece, with x along the track and the top node at the origin.
  struct Metal {
    static constexpr int kMostBoxes = 8;  // Any more are left out, which only enlarges the patch.
    std::array<Box, kMostBoxes> boxes;
    int count = 0;
    bool joinsPin = false;

    /// Sums the boxes' union strip by strip.
    [[nodiscard]] MIKAMI_HD int64_t area() const {
      int64_t total = 0;
      for (Coord x = nextEdge(-kMaxCoord, true); x != kMaxCoord;) {
        const Coord right = nextEdge(x, true);
        for (Coord y = nextEdge(-kMaxCoord, false); y != kMaxCoord;) {
          const Box strip{x, y, right, nextEdge(y, false)};
          bool covered = false;
          for (int k = 0; k < count; ++k) covered |= contains(boxes[k], strip);
          if (covered) total += strip.area();
          y = strip.yhi;
        }
        x = right;
      }
      return total;
    }
    [[nodiscard]] MIKAMI_HD Coord nextEdge(Coord after, bool inX) const {
      Coord next = kMaxCoord;
      for (int k = 0; k < count; ++k) {
        const Coord low = inX ? boxes[k].xlo : boxes[k].ylo;
        const Coord high = inX ? boxes[k].xhi : boxes[k].yhi;
        if (high > after) next = std::min(next, low > after ? low : high);
      }
      return next;
    }
  };

  [[nodiscard]] MIKAMI_HD bool isLiveCell(int i) const {
    return !draft_[i].isRemoved && draft_[i].isCell();
  }

  [[nodiscard]] MIKAMI_HD Metal metalOf(int top) const {
    const GridLayer& layer = state_.grid.layers[draft_[top].layer];
    Metal metal;
    for (int i = 0; i < draft_.size(); ++i) {
      const DraftNode& node = draft_[i];
      if (node.isRemoved || node.parent == kNoIndex) continue;
      if (node.piece != top && draft_[node.parent].piece != top) continue;
      if (node.access != kNoIndex && state_.accessPoints[node.access].via == AccessPoint::kNoVia) {
        metal.joinsPin = true;
      }
      forEachEdgeFigure(
          state_, state_.net(task_.net), draft_.nodes(), i,
          [&](const Figure& figure, uint32_t /*role*/) {
            if (figure.layer != layer.layer || !figure.isMetal() ||
                metal.count == Metal::kMostBoxes)
              return;
            const Box b = moved(figure.box, Point{} - draft_[top].at);
            metal.boxes[metal.count++] = layer.isVertical ? Box{b.ylo, b.xlo, b.yhi, b.xhi} : b;
          });
    }
    return metal;
  }

  [[nodiscard]] MIKAMI_HD Patch patchFor(int top) const {
    const GridLayer& layer = state_.grid.layers[draft_[top].layer];
    const int64_t minArea = state_.grid.rulesOf(layer.layer).basic.minArea;
    const int64_t width = 2 * int64_t{layer.halfWidth};
    if (draft_[top].pieceLength * width >= minArea || top == task_.tip) return {};
    const Metal metal = metalOf(top);
    const int64_t missing = minArea - metal.area();
    if (missing <= 0 || metal.joinsPin) return {};

    // A patch that runs past all of the piece on this track adds its whole width.
    Patch own;
    for (int k = 0; k < metal.count; ++k) {
      const Box& b = metal.boxes[k];
      if (b.ylo >= layer.halfWidth || b.yhi <= -layer.halfWidth) continue;
      own = {std::max(own.before, -b.xlo), std::max(own.after, b.xhi)};
    }
    const auto roundedUp = [this](int64_t length) {
      const Coord step = state_.placementStep;
      return static_cast<Coord>((length + step - 1) / step * step);
    };
    const int64_t needed = (missing + width - 1) / width;
    Patch best;
    int64_t least = INT64_MAX;
    for (const int64_t before : {needed / 2, int64_t{0}, needed, needed / 4, needed - needed / 4}) {
      const Patch patch{roundedUp(own.before + before), roundedUp(own.after + needed - before)};
      const int64_t price = crowding(top, patch);
      if (price >= least) continue;
      least = price;
      best = patch;
      if (price == 0) break;
    }
    return best;
  }

  /// How many figures of other nets the patch clashes with; a fixed shape outweighs them all.
  [[nodiscard]] MIKAMI_HD int64_t crowding(int top, Patch patch) const {
    constexpr int64_t kBlockedPrice = 1000;
    Node node = draft_[top];
    node.patchBefore = patch.before;
    node.patchAfter = patch.after;
    const Figure figure = patchFigure(state_, state_.net(task_.net), node);
    int64_t price = contains(state_.tiling.die, figure.box) ? 0 : kBlockedPrice * kBlockedPrice;
    const Box zone = grown(figure.box, reachOf(state_.grid.rulesOf(figure.layer), figure));
    // A figure in several tiles counts several times, which hardly changes the choice.
    forEachListed(SerialTeam{}, state_, figure.layer, zone, [&](const TileEntry& entry) {
      if (entry.item.strand == task_.net || !touches(zone, entry.item.listedBox())) return;
      if (clashesWithListed(state_, figure, entry.item)) ++price;
    });
    return price + kBlockedPrice * blockedLength(node, figure.box);
  }

  /// The length of the patch's centre line that lies on blocked steps.
  [[nodiscard]] MIKAMI_HD int64_t blockedLength(const Node& node, const Box& box) const {
    const GridLayer& layer = state_.grid.layers[node.layer];
    const bool vertical = layer.isVertical;
    const Axis& axis = vertical ? layer.y : layer.x;
    const Coord low = (vertical ? box.ylo : box.xlo) + layer.halfWidth;
    const Coord high = (vertical ? box.yhi : box.xhi) - layer.halfWidth;
    const IndexRange steps =
        common({axis.firstFrom(low + 1) - 1, axis.firstFrom(high)}, {0, axis.count - 1});
    const int track = vertical ? layer.x.firstFrom(node.at.x) : layer.y.firstFrom(node.at.y);
    int64_t total = 0;
    for (int k = steps.first; k < steps.stop; ++k) {
      const Cell word =
          state_.grid.cells[layer.cellIndex(vertical ? track : k, vertical ? k : track)];
      if (cell::pressure(word, vertical ? Element::kNorth : Element::kEast) != cell::kBlocked)
        continue;
      total += std::min(high, axis.at[k + 1]) - std::max(low, axis.at[k]);
    }
    return total;
  }

  const Team& team_;
  const State& state_;
  Task& task_;
  Draft draft_;
};

}  // namespace mikami
