#pragma once

#include <set>
#include <string>
#include <vector>

#include "io/design_files.hpp"
#include "router/flow/route_design.hpp"

namespace mikami {

struct Tile {
  int x = 0;
  int y = 0;
  int level = 0;  ///< 0 for M2, 1 for M3.

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with.
  friend auto operator<=>(const Tile&, const Tile&) = default;
};

/// A design on two layers of the generated technology, made of square tiles that are either free
/// or covered by a blockage. A free tile has room for several wires and vias beside a pin, so a
/// flood fill over the tiles tells which pins can be joined, with no help from the router's grid.
class Maze {
 public:
  /// Six tracks of M2.
  static constexpr Coord kTileSide = 1200;

  explicit Maze(int side) : side_(side) {}

  /// Blockages at random, some pins enclosed, and nets of two or three pins.
  static Maze random(int side, uint64_t seed);
  /// One net, whose pins are two tiles apart and parted by a wall with a gap at its far end.
  static Maze wall(int side, bool isVertical);
  /// One net, whose pins are two tiles apart in the middle of a double spiral. `side` is odd.
  static Maze spiral(int side);

  /// Blocks both layers of the eight tiles around this one.
  void enclose(Tile tile);
  void addNet(const std::vector<Tile>& pins) { nets_.push_back(pins); }

  /// The names of the nets with pins that no path joins. They are `n0`, `n1` and so on.
  [[nodiscard]] std::set<std::string> unroutableNets() const;
  [[nodiscard]] LoadedDesign load() const;
  /// Keeps wires to the maze's two layers, and verifies every search.
  static RouteOptions options();

 private:
  void blockBothLayers(int x, int y) { blocked_.insert({{x, y, 0}, {x, y, 1}}); }
  [[nodiscard]] bool isInside(Tile tile) const;
  [[nodiscard]] std::set<Tile> flood(Tile start) const;

  int side_;
  std::set<Tile> blocked_;
  std::vector<std::vector<Tile>> nets_;
};

}  // namespace mikami
