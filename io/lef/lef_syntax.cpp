#include "io/lef/lef_syntax.hpp"

#include <fmt/format.h>

namespace mikami::lef {

void readEndName(Tokenizer& tokens, std::string_view name) {
  if (tokens.peek() != name) tokens.failExpected(shown(name) + " after END");
  tokens.next();
}

void skipBlock(Tokenizer& tokens, std::string_view name) {
  const std::string_view start = tokens.last();
  while (!tokens.atEnd()) {
    if (isKeyword(tokens.next(), "END") && (tokens.peek() == name || tokens.sees(name))) {
      tokens.next();
      return;
    }
  }
  tokens.file().fail(start, fmt::format("the block {} has no END", shown(name)));
}

void skipStatement(Tokenizer& tokens) {
  if (tokens.accept(";")) return;
  const std::string_view keyword = tokens.next();
  if (isAnyOf(keyword, {"RECT", "POLYGON", "PATH", "PORT", "MACRO"})) {
    tokens.fail(fmt::format("{} is out of place here", shown(keyword)));
  }
  if (isAnyOf(keyword, {"PROPERTY", "FOREIGN"})) {  // Any word may follow.
    tokens.skipStatement();
    return;
  }
  while (!tokens.accept(";")) {
    if (isAnyOf(tokens.next(), {"END", "ORIGIN", "SIZE", "PIN", "PORT", "OBS", "RECT", "MACRO"})) {
      tokens.file().fail(keyword, fmt::format("no semicolon ends the {} statement before {}",
                                              shown(keyword), shown(tokens.last())));
    }
  }
}

void skipMask(Tokenizer& tokens) {
  if (tokens.accept("MASK")) tokens.name();
}

Point readPoint(Tokenizer& tokens) {
  const bool enclosed = tokens.accept("(");
  const Point point{tokens.coord(), tokens.coord()};
  if (enclosed) tokens.expect(")");
  return point;
}

std::vector<Point> readPoints(Tokenizer& tokens) {
  std::vector<Point> points{readPoint(tokens)};
  while (tokens.seesNumber() || tokens.sees("(")) points.push_back(readPoint(tokens));
  return points;
}

Box readBox(Tokenizer& tokens) {
  const Point corner = readPoint(tokens);
  return boxOf(corner, readPoint(tokens));
}

}  // namespace mikami::lef
