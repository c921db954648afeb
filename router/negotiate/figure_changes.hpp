#pragma once

#include "router/negotiate/tile_lists.hpp"

// The figures that a round's commits take away and add, by number. One that `stays` is in both
// routes of its net, and keeps its pressure and its entries.

namespace mikami {

struct GoingFigures {
  static constexpr bool kAdds = false;

  MIKAMI_HD static const NetFigure& itemOf(const State& state, int i) {
    return state.going[i].item;
  }
  MIKAMI_HD static bool stays(const State& state, int i) { return state.going[i].comesBack != 0; }
  template <class Team>
  MIKAMI_HD static void relist(const Team& team, const State& state, int i) {
    changeEntries(team, state, itemOf(state, i), [&](TileEntry& entry) {
      if (stays(state, i)) {
        entry.item.round = state.round.number;
      } else {
        entry.isFree = 1;
      }
    });
  }
};

struct ComingFigures {
  static constexpr bool kAdds = true;

  MIKAMI_HD static const NetFigure& itemOf(const State& state, int i) {
    return state.suspects[state.round.oldSuspects + i];
  }
  MIKAMI_HD static bool stays(const State& state, int i) { return state.cameBack[i] != 0; }
  template <class Team>
  MIKAMI_HD static void relist(const Team& team, const State& state, int i) {
    if (!stays(state, i)) list(team, state, itemOf(state, i));
  }
};

}  // namespace mikami
