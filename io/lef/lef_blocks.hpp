#pragma once

#include "io/lef/library.hpp"

// Each reads one block of a LEF into the library, from after its keyword.
namespace mikami::lef {

void readLayer(Tokenizer& tokens, Library& library);
/// The top-level `SPACING` block.
void readSameNetSpacings(Tokenizer& tokens, Library& library);

ViaId readVia(Tokenizer& tokens, Library& library);
void readViaRule(Tokenizer& tokens, Library& library);

void readMacro(Tokenizer& tokens, Library& library);

}  // namespace mikami::lef
