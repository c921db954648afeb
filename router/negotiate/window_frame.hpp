#pragma once

#include "router/negotiate/tree.hpp"

namespace mikami {

/// The part that a task searches towards: the smaller one, which gives the tighter lower bounds.
MIKAMI_HD inline Part targetPart(const State& state, const Task& task) {
  if (state.round.phase == Phase::kGrow) {
    return searchesFromRoot(state, state.net(task.net)) ? Part::kLoose : Part::kRooted;
  }
  const auto size = [&task](Part part) {
    const Box& box = task.extents[static_cast<int>(part)];
    return int64_t{box.dx()} + box.dy();
  };
  return size(Part::kRooted) < size(Part::kLoose) ? Part::kRooted : Part::kLoose;
}

/// Sets up all of a task's window but its cells, and the gates that go with them.
template <class Team>
MIKAMI_HD void frameWindow(const Team& team, const State& state, const Task& task, uint32_t* memory,
                           Window& window) {
  window.frame(state.grid, task.box, memory, state.windowLayout(), team);
  if (!team.leads()) return;
  const NetState& net = state.net(task.net);
  for (int l = 0; l < window.layerCount && touches(net.highPins, task.box); ++l) {
    window.layers[l].eastRate = state.grid.layers[l].rateWithLandings(true);
    window.layers[l].northRate = state.grid.layers[l].rateWithLandings(false);
  }
  window.costs = state.round.costs;
  window.costs.conflict *= task.conflictFactor;
  if (net.guides.size() == 0) window.costs.offGuideRate = 0;
  window.gates = state.gates + net.accessPoints.first;
  window.gateCount = task.gateCount;
  const Box& target = task.extents[static_cast<int>(targetPart(state, task))];
  window.targetBox = target.dx() < 0 ? task.box : target;
  window.likelyCost = task.formerCost;
  window.likelyDetour = 0;
  if (state.round.phase != Phase::kRepair) return;
  // The way round a conflict mostly takes a pair of vias and some wire, and more with each fight.
  constexpr Cost kQuarterViasOfRepair = 13;
  constexpr Cost kQuarterViasPerFight = 3;
  window.likelyDetour =
      (kQuarterViasOfRepair + kQuarterViasPerFight * task.fights) * window.costs.via / 4;
}

}  // namespace mikami
