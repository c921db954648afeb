#pragma once

#include "router/negotiate/state.hpp"

// Nets under a non-default rule. Pins lie too close together for such wires, so within a few
// pitches of its own pins a net tapers to the layer's default.

namespace mikami {

inline constexpr int kTaperInPitches = 2;

MIKAMI_HD inline const WireStyle& styleOf(const State& state, const NetState& net, int layer) {
  return state.wireStyles[net.firstStyle + layer];
}

MIKAMI_HD inline Box taperBox(const State& state, int terminal) {
  if (!state.terminals[terminal].isPin) return emptyBox();
  const Coord step = state.placementStep;
  return grown(state.terminals[terminal].box, kTaperInPitches * state.pitch / step * step);
}

/// True if the net's rule holds at this point.
MIKAMI_HD inline bool followsRule(const State& state, const NetState& net, Point at) {
  if (net.firstStyle == kNoIndex) return false;
  for (int t = net.terminals.first; t < net.terminals.stop; ++t) {
    if (contains(taperBox(state, t), at)) return false;
  }
  return true;
}

/// A wire's centre line, less the tapers at its ends. Its length is 0 or less if none is left.
MIKAMI_HD inline Box ruledPart(const State& state, const NetState& net, Box line) {
  if (net.firstStyle == kNoIndex) return {};
  const bool isVertical = line.dy() > 0;
  Coord& low = isVertical ? line.ylo : line.xlo;
  Coord& high = isVertical ? line.yhi : line.xhi;
  for (Coord before = -1; low < high && high - low != before;) {
    before = high - low;
    for (int t = net.terminals.first; t < net.terminals.stop && low < high; ++t) {
      const Box taper = taperBox(state, t);
      if (contains(taper, line.low())) low = isVertical ? taper.yhi : taper.xhi;
      if (contains(taper, line.high())) high = isVertical ? taper.ylo : taper.xlo;
    }
  }
  return line;
}

/// The via that the net uses from a layer up at this point.
MIKAMI_HD inline const ViaFigures& viaAt(const State& state, const NetState& net, int layer,
                                         Point at) {
  return followsRule(state, net, at) ? styleOf(state, net, layer).up : state.grid.layers[layer].up;
}

}  // namespace mikami
