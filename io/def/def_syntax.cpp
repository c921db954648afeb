#include "io/def/def_syntax.hpp"

#include <fmt/format.h>

namespace mikami::def {

std::optional<Orientation> acceptOrientation(Tokenizer& tokens) {
  for (size_t i = 0; i < kOrientationNames.size(); ++i) {
    if (tokens.accept(kOrientationNames[i])) return static_cast<Orientation>(i);
  }
  return std::nullopt;
}

Orientation readOrientation(Tokenizer& tokens) {
  const std::optional<Orientation> orientation = acceptOrientation(tokens);
  if (!orientation) tokens.failExpected("an orientation (N, S, E, W, FN, FS, FE or FW)");
  return *orientation;
}

Point readCoordinates(Tokenizer& tokens, std::optional<Point> before) {
  return {before && tokens.accept("*") ? before->x : tokens.coord(),
          before && tokens.accept("*") ? before->y : tokens.coord()};
}

Point readPoint(Tokenizer& tokens, std::optional<Point> before) {
  tokens.expect("(");
  const Point point = readCoordinates(tokens, before);
  tokens.expect(")");
  return point;
}

std::vector<Point> readPoints(Tokenizer& tokens) {
  std::vector<Point> points{readPoint(tokens)};
  while (tokens.sees("(")) points.push_back(readPoint(tokens, points.back()));
  return points;
}

std::vector<Box> readFigure(Tokenizer& tokens, const Library& library, bool isPolygon,
                            Staircase staircase) {
  if (isPolygon) return library.polygonBoxes(tokens, readPoints(tokens), staircase);
  const Point corner = readPoint(tokens);
  return {boxOf(corner, readPoint(tokens, corner))};
}

bool acceptLayerFigure(Tokenizer& tokens, const Library& library, std::vector<LayerBox>& shapes) {
  const bool isPolygon = tokens.accept("POLYGON");
  if (!isPolygon && !tokens.accept("RECT")) return false;
  const LayerId layer = library.readLayer(tokens);
  skipShapeOptions(tokens);
  appendOnLayer(layer, readFigure(tokens, library, isPolygon), shapes);
  return true;
}

void skipClause(Tokenizer& tokens) {
  if (tokens.sees("BEGINEXT")) {
    tokens.skipFreeText("ENDEXT");
    return;
  }
  const std::string_view keyword = tokens.name();
  while (!tokens.sees("+") && !tokens.sees(";")) {
    if (tokens.sees("-") || (tokens.sees("END") && !isKeyword(keyword, "PROPERTY"))) {
      tokens.failExpected("';'");
    }
    if (tokens.next() == "(" && !isAnyOf(keyword, {"REGION", "FOREIGN"})) {
      tokens.file().fail(keyword, fmt::format("{} is not supported here", shown(keyword)));
    }
  }
}

void skipShapeOptions(Tokenizer& tokens) {
  while (tokens.accept("+") || tokens.sees("MASK")) {
    if (tokens.accept("MASK") || tokens.accept("SHAPE")) {
      tokens.name();
    } else if (tokens.accept("STYLE")) {
      tokens.fail("wires with a STYLE are not supported");
    } else if (!tokens.accept("OPC")) {
      tokens.failExpected("MASK or SHAPE");
    }
  }
}

}  // namespace mikami::def
