#pragma once

#include "io/lef/library.hpp"

// Pieces of syntax that several LEF blocks share.
namespace mikami::lef {

/// Takes the name after a block's `END`, and refuses another one.
void readEndName(Tokenizer& tokens, std::string_view name);

/// Takes all up to and including `END name`.
void skipBlock(Tokenizer& tokens, std::string_view name);

/// Takes a statement of no concern to routing. Refuses one that would swallow geometry with it.
void skipStatement(Tokenizer& tokens);

/// Takes `MASK n` if it is there.
void skipMask(Tokenizer& tokens);

/// `x y`, with or without parentheses.
Point readPoint(Tokenizer& tokens);

/// As many points as there are.
std::vector<Point> readPoints(Tokenizer& tokens);

Box readBox(Tokenizer& tokens);

}  // namespace mikami::lef
