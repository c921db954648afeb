#pragma once

#include "router/grid/grid.hpp"

namespace mikami {

/// One legal way from a pin to a grid cell: an optional via on the pin, then a stub of up to two
/// wires on the cell's layer.
struct AccessPoint {
  static constexpr int16_t kNoVia = -1;

  Point contact;  ///< On the pin, or on a lead from it.
  Point cell;
  NetId net = NetId::kNone;
  InstanceId instance = InstanceId::kNone;  ///< Whose shapes it is known to be legal against.
  Coord detour = 0;                         ///< Its price beyond the via, as a length of wire.
  Coord lead = 0;        ///< From the contact back to the pin, along the tracks of `leadLayer`.
  int16_t via = kNoVia;  ///< Into the table of `ViaFigures`.
  uint8_t layer = 0;     ///< Of the cell, in the grid.
  uint8_t leadLayer = 0;
  uint8_t pinPadBuriedSides = 0;  ///< The sides of the pad on the pin that the pin runs past.
  bool pinPadIsBuried = false;    ///< The pad adds no metal to the pin.
  bool knowsNeighbours = false;   ///< It is known to be legal against other instances too.
  bool stubStartsInX = false;
  /// The pad on the grid's layer, off its track, merges with a wire there into wide metal.
  bool padWidensWire = false;
  bool breaksRule = false;  ///< Against a fixed shape, because its pin has no legal way in.

  [[nodiscard]] MIKAMI_HD bool hasVia() const { return via != kNoVia; }
  [[nodiscard]] MIKAMI_HD Point leadStart(const GridLayer* layers) const {
    return contact + (layers[leadLayer].isVertical ? Point{0, lead} : Point{lead, 0});
  }
  [[nodiscard]] MIKAMI_HD Point bend() const {
    return stubStartsInX ? Point{cell.x, contact.y} : Point{contact.x, cell.y};
  }
};

/// A pad, widened to take in a wire on the track of `cell`.
MIKAMI_HD inline Box withTrack(const GridLayer& layer, const Box& pad, Point cell) {
  const Point beside = layer.isVertical ? Point{cell.x, pad.ylo} : Point{pad.xlo, cell.y};
  const Coord half = layer.halfWidth;
  return hull(pad, grown(boxOf(beside), layer.isVertical ? half : 0, layer.isVertical ? 0 : half));
}

/// A lead, a via, the room beside its pad and two stubs.
inline constexpr int kMostAccessFigures = 7;

/// Calls `visit(figure)` on the metal and the cut that an access point adds.
template <class Visit>
MIKAMI_HD void forEachAccessFigure(const AccessPoint& access, const GridLayer* layers,
                                   const ViaFigures* vias, Visit visit) {
  const GridLayer& layer = layers[access.layer];
  if (access.hasVia()) {
    const ViaFigures& via = vias[access.via];
    const bool pinIsBelow = via.top.layer == layer.layer;
    const Figure& pinPad = pinIsBelow ? via.bottom : via.top;
    if (!access.pinPadIsBuried) {
      visit(buried(moved(pinPad, access.contact), access.pinPadBuriedSides));
    }
    if (access.lead != 0)
      visit(layers[access.leadLayer].bareWire(access.leadStart(layers), access.contact));
    visit(moved(via.cut, access.contact));
    const Figure gridPad = moved(pinIsBelow ? via.top : via.bottom, access.contact);
    visit(gridPad);
    if (access.padWidensWire) {
      visit(Figure{withTrack(layer, gridPad.box, access.cell), layer.layer, 0, Figure::kRoomOnly});
    }
  }
  if (!layer.carriesWires()) return;
  const Point bend = access.bend();
  // The route may run back over the stub, and so leave its end bare on any layer.
  if (bend != access.contact) visit(layer.bareWire(access.contact, bend));
  if (bend != access.cell) visit(layer.bareWire(bend, access.cell));
}

/// What the router must reach: a pin, or pins and fixed wires that are joined already.
struct Terminal {
  int32_t firstAccess = 0;
  int32_t accessCount = 0;
  Box box;            ///< Around the cells of its access points, or of those near the best one.
  bool isPin = true;  ///< Only there does a net under a non-default rule taper.
  Box reach = grown(Box{}, kMaxCoord);  ///< Holds the cells of all its access points.
};

}  // namespace mikami
