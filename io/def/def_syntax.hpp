#pragma once

#include <array>
#include <optional>

#include "io/lef/library.hpp"

// Pieces of syntax that several DEF sections share.
namespace mikami::def {

/// In the order of `Orientation`.
inline constexpr std::array<std::string_view, 8> kOrientationNames = {"N",  "W",  "S",  "E",
                                                                      "FN", "FW", "FS", "FE"};

std::optional<Orientation> acceptOrientation(Tokenizer& tokens);
Orientation readOrientation(Tokenizer& tokens);

/// `x y`, where `*` repeats the coordinate of the point before.
Point readCoordinates(Tokenizer& tokens, std::optional<Point> before);
/// `( x y )`.
Point readPoint(Tokenizer& tokens, std::optional<Point> before = {});
/// One point or more.
std::vector<Point> readPoints(Tokenizer& tokens);
/// The points after a `RECT` or a `POLYGON`, as boxes.
std::vector<Box> readFigure(Tokenizer& tokens, const Library& library, bool isPolygon,
                            Staircase staircase = Staircase::kOutside);
/// Takes `RECT` or `POLYGON` with its layer and points. False if neither is ahead.
bool acceptLayerFigure(Tokenizer& tokens, const Library& library, std::vector<LayerBox>& shapes);

/// Takes the `+` of an entry's next clause, or else its semicolon and returns false.
inline bool nextClause(Tokenizer& tokens) {
  if (tokens.accept("+")) return true;
  if (!tokens.accept(";")) tokens.failExpected("'+' or ';'");
  return false;
}

/// Takes a clause of no concern to routing, from its keyword on. Refuses an unknown one that has
/// points, since that would lose geometry.
void skipClause(Tokenizer& tokens);

/// Takes any `MASK n`, `+ MASK n`, `+ SHAPE kind` and `+ OPC` that stand before a point.
void skipShapeOptions(Tokenizer& tokens);

}  // namespace mikami::def
