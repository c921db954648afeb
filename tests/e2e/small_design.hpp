#pragma once

#include <string>
#include <vector>

#include "router/model/shapes.hpp"
#include "tests/e2e/command_fixture.hpp"

namespace mikami {

/// A DEF section, with a dash before each item and a semicolon after it.
std::string section(const std::string& keyword, const std::vector<std::string>& items);

/// An item of `PINS`: a square of 200 by 200.
std::string ioPin(const std::string& name, const std::string& net, const std::string& layer,
                  Point at);

/// A LEF macro of 1.2 by 1.8 microns with the pins `A` and `Y`. The arguments are the shapes of a
/// port of `A`, and further statements.
std::string macro(const std::string& name, const std::string& portOfA,
                  const std::string& rest = "");

/// A bar under the macro's second M2 track, as `Y` is one under its fifth.
inline constexpr const char* kPlainPort = "LAYER M1 ; RECT 0.26 0.46 0.34 1.34 ;";

/// Net `a`, between two IO pins that face each other on the M3 track at y = 6030.
std::string facingPins();

/// The cell `u1` at (2000, 2000) and a `BUF` `u2` at (8000, 6000), with net `a` from `u2/Y` to
/// `u1/A` and net `b` from `u1/Y` to `u2/A`.
std::string twoCells(const std::string& macroOfU1 = "BUF");

const Net& netNamed(const Design& design, const std::string& name);
/// The shapes of the net's wiring in `NETS`.
std::vector<Shape> metalOf(const Design& design, const std::string& net);
bool hasMetalIn(const Design& design, const std::string& net, const std::string& layer,
                const Box& box);
std::set<std::string> layersWithWires(const Design& design);

/// Routes designs of a few lines in the generated technology, with one plain cell, `BUF`.
class SmallDesign : public CommandFixture {
 protected:
  SmallDesign();

  void addMacros(const std::string& text);
  /// Replaces the first `from` after `anchor` in `tech.lef`.
  void editTechnology(const std::string& anchor, const std::string& from, const std::string& to);

  /// Writes `placed.def`.
  void place(const std::string& sections);
  /// Routes `placed.def` into `routed.def` and `r.json`.
  Invocation routePlaced(const std::string& options = "");
  /// Expects `route` and `check` to call the result clean, and returns it as it is read back.
  Design routeClean(const std::string& sections, const std::string& options = "");

  std::string die_ = "( 0 0 ) ( 12000 12000 )";
};

}  // namespace mikami
