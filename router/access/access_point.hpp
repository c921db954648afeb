#pragma once

#include "router/grid/grid.hpp"

namespace mikami {

/// One legal way from a pin to a grid cell: an optional via on the pin, then a stub of up to two
/// wires on the cell's layer.
struct AccessPoint {
  static constexpr int16_t kNoVia = -1;

  Point contact;  ///< On the pin.
  Point cell;
  NetId net = NetId::kNone;
  InstanceId instance = InstanceId::kNone;  ///< Whose shapes it is known to be legal against.
  Coord detour = 0;                         ///< Its price beyond the via, as a length of wire.
  int16_t via = kNoVia;                     ///< Into the table of `ViaFigures`.
  uint8_t layer = 0;                        ///< Of the cell, in the grid.
  uint8_t pinPadBuriedSides = 0;  ///< The sides of the pad on the pin that the pin runs past.
  bool pinPadIsBuried = false;              ///< The pad adds no metal to the pin.
  bool stubStartsInX = false;

  [[nodiscard]] MIKAMI_HD Point bend() const {
    return stubStartsInX ? Point{cell.x, contact.y} : Point{contact.x, cell.y};
  }
};

/// Calls `visit(figure)` on the metal and the cut that an access point adds.
template <class Visit>
MIKAMI_HD void forEachAccessFigure(const AccessPoint& access, const GridLayer* layers,
                                   const ViaFigures* vias, Visit visit) {
  const GridLayer& layer = layers[access.layer];
  if (access.via != AccessPoint::kNoVia) {
    const ViaFigures& via = vias[access.via];
    const bool pinIsBelow = via.top.layer == layer.layer;
    const Figure& pinPad = pinIsBelow ? via.bottom : via.top;
    if (!access.pinPadIsBuried) {
      visit(buried(moved(pinPad, access.contact), access.pinPadBuriedSides));
    }
    visit(moved(via.cut, access.contact));
    visit(moved(pinIsBelow ? via.top : via.bottom, access.contact));
  }
  if (!layer.carriesWires()) return;
  const Point bend = access.bend();
  if (bend != access.contact) visit(layer.wire(access.contact, bend));
  if (bend != access.cell) visit(layer.wire(bend, access.cell));
}

/// What the router must reach: a pin, or pins and fixed wires that are joined already.
struct Terminal {
  int32_t firstAccess = 0;
  int32_t accessCount = 0;
  Box box;  ///< Around the cells of its access points, or of those near the best one.
};

}  // namespace mikami
