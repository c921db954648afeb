#include "router/search/step_tables.hpp"

namespace mikami {

void PenaltyTable::fill(const CostModel& costs) {
  const std::array prices{costs.conflict, costs.conflictPerHistory, costs.history, costs.flaw};
  if (prices == prices_ && !penalties_.empty()) return;
  prices_ = prices;
  penalties_.resize(kSize);
  for (uint32_t index = 0; index < kSize; ++index) {
    const Cell word = (index & cell::kBlocked) | (index & ~cell::kBlocked) << kPastShift;
    penalties_[index] = costs.penalty(word, Element::kEast);
  }
}

template <Element Step>
void RailTable::fillAxis(const Window& window, int l) {
  constexpr bool kOfRows = Step == Element::kNorth;
  const CostModel costs = window.costs;
  const WindowLayer layer = window.layers[l];
  const auto& firsts = kOfRows ? firstRow_ : firstColumn_;
  const auto railOfGridIndexZero = [&](int other) {
    if (other < 0 || other == window.layerCount) return 0;
    const WindowLayer& next = window.layers[other];
    return firsts[other] - (kOfRows ? next.rows : next.columns).first;
  };
  const int32_t zeroAbove = railOfGridIndexZero(l + 1);
  const int32_t zeroBelow = railOfGridIndexZero(l - 1);
  const int count = kOfRows ? layer.height : layer.width;
  const uint32_t rate = kOfRows ? layer.northRate : layer.eastRate;
  const Coord* at = kOfRows ? layer.ys : layer.xs;
  const Surcharge wrongWay = window.wrongWay(l, !kOfRows);
  Rail* __restrict rails = rails_.data() + firsts[l];
  for (int k = 0; k < count; ++k) {
    Rail rail;
    rail.offset = kOfRows ? layer.firstCell + k * layer.stride : k;
    rail.left = kOfRows ? window.leftInY(at[k]) : window.leftInX(at[k]);
    rail.beyondLength = wrongWay.on(rail.left) + (kOfRows ? 0 : layer.endsHere);
    rail.mostBeyondLength = layer.endsAfterVias;
    if (rate != 0 && k + 1 < count) {
      rail.metal = {costs.wire(0, Step, at[k], at[k + 1], rate),
                    costs.wire(cell::kInGuide, Step, at[k], at[k + 1], rate)};
    }
    const int32_t above = (kOfRows ? layer.rowAbove : layer.columnAbove)[k];
    const int32_t below = (kOfRows ? layer.rowBelow : layer.columnBelow)[k];
    rail.above = above < 0 ? -1 : zeroAbove + above;
    rail.below = below < 0 ? -1 : zeroBelow + below;
    rails[k] = rail;
  }
}

void RailTable::fill(const Window& window) {
  int32_t count = 1;
  for (int l = 0; l < window.layerCount; ++l) {
    firstColumn_[l] = count;
    firstRow_[l] = count + window.layers[l].width;
    count = firstRow_[l] + window.layers[l].height;
  }
  if (count > std::ssize(rails_)) rails_.resize(count);
  for (int l = 0; l < window.layerCount; ++l) {
    fillAxis<Element::kEast>(window, l);
    fillAxis<Element::kNorth>(window, l);
  }
}

}  // namespace mikami
