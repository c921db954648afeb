#pragma once

#include "router/eco/session.hpp"

/// Puts a buffer before a pin, and keeps it if the result is clean and takes little more wire.
inline bool tryBuffer(mikami::EcoSession& eco, mikami::PinRef sink, mikami::Point at,
                      int64_t mostNewWire) {
  const std::string name = "buffer" + std::to_string(eco.design().instances.size());
  const mikami::InstanceId buffer =
      eco.addCell(name, eco.macro("BUF"), at, mikami::Orientation::kN);
  const mikami::NetId buffered = eco.addNet(name + "_out");
  eco.connect(eco.pin(buffer, "A"), eco.netOf(sink));
  eco.connect(eco.pin(buffer, "Y"), buffered);
  eco.connect(sink, buffered);

  const mikami::EcoResult result = eco.reroute();
  int64_t newWire = 0;
  for (const mikami::NetChange& net : result.changes)
    newWire += net.after.length - net.before.length;
  if (!result.isClean || newWire > mostNewWire) {
    eco.undo();
    return false;
  }
  eco.commit();
  return true;
}
