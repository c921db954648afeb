#include "io/lef/lef_reader.hpp"

#include <fmt/format.h>

#include <numeric>

#include "io/lef/lef_blocks.hpp"
#include "io/lef/lef_syntax.hpp"
#include "io/lef/obstruction_widths.hpp"
#include "io/text/limits.hpp"

namespace mikami {
namespace {

/// Where no file states its units. LEF's own default of 100 would round the nanometres away.
constexpr int32_t kDefaultUnitsPerMicron = 1000;

/// The least multiple of `units` in which the files are exact. `UNITS` comes before the macros.
int32_t commonUnits(std::span<const TextFile> files, int32_t units) {
  bool isStated = false;
  for (const TextFile& file : files) {
    Tokenizer tokens(file);
    while (!tokens.atEnd() && !tokens.sees("MACRO")) {
      if (tokens.sees("BEGINEXT")) {
        tokens.skipFreeText("ENDEXT");
      } else if (tokens.accept("PROPERTYDEFINITIONS")) {
        lef::skipBlock(tokens, "PROPERTYDEFINITIONS");
      } else if (isKeyword(tokens.next(), "DATABASE") && tokens.accept("MICRONS")) {
        const auto common = std::lcm<int64_t, int64_t>(
            units, tokens.integer("DATABASE MICRONS", 1, kMaxUnitsPerMicron));
        if (common > kMaxUnitsPerMicron) {
          tokens.fail(fmt::format("the files' units have no common multiple up to the limit of {}",
                                  kMaxUnitsPerMicron));
        }
        units = static_cast<int32_t>(common);
        isStated = true;
      }
    }
  }
  const int32_t withDefault = std::lcm(units, kDefaultUnitsPerMicron);
  return isStated || withDefault > kMaxUnitsPerMicron ? units : withDefault;
}

void readWireRuleLayer(Tokenizer& tokens, const Library& library, WireRule& rule) {
  const LayerId layer = library.readLayer(tokens);
  const std::string_view name = tokens.last();
  WireRule::OnLayer unused;
  WireRule::OnLayer& values = layer == LayerId::kNone ? unused : rule.layers[layer];
  while (!tokens.accept("END")) {
    if (tokens.accept("WIDTH")) {
      values.width = tokens.length();
      tokens.expect(";");
    } else if (tokens.accept("SPACING")) {
      values.spacing = tokens.length();
      tokens.expect(";");
    } else {
      lef::skipStatement(tokens);
    }
  }
  lef::readEndName(tokens, name);
}

void readWireRule(Tokenizer& tokens, Library& library) {
  const std::string_view name = tokens.name();
  WireRule& rule = library.defineWireRule(name);
  while (!tokens.accept("END")) {
    if (tokens.accept("LAYER")) {
      readWireRuleLayer(tokens, library, rule);
    } else if (tokens.accept("VIA")) {
      rule.vias.push_back(lef::readVia(tokens, library));
    } else if (tokens.accept("USEVIA")) {
      rule.vias.push_back(library.readVia(tokens));
      tokens.expect(";");
    } else if (tokens.accept("SPACING")) {
      lef::skipBlock(tokens, "SPACING");
    } else {
      lef::skipStatement(tokens);
    }
  }
  if (tokens.peek() == name) tokens.next();  // Older files leave it out.
}

/// The form for pins is obsolete: they always count with their own width.
void readUseMinSpacing(Tokenizer& tokens, Technology& tech) {
  const bool isOnObstructions = !tokens.accept("PIN");
  if (isOnObstructions) tokens.expect("OBS");
  const bool isOn = tokens.accept("ON");
  if (!isOn) tokens.expect("OFF");
  tokens.expect(";");
  if (isOnObstructions) tech.obstructionsAreNarrow = isOn;
}

/// Takes a statement or block that has no bearing on routing. False if there is none ahead.
bool skipUnused(Tokenizer& tokens) {
  for (const std::string_view block :
       {"UNITS", "PROPERTYDEFINITIONS", "IRDROP", "NOISETABLE", "CORRECTIONTABLE"}) {
    if (tokens.accept(block)) {
      lef::skipBlock(tokens, block);
      return true;
    }
  }
  if (tokens.accept("SITE") || tokens.accept("ARRAY")) {
    lef::skipBlock(tokens, tokens.name());
  } else if (tokens.sees("BEGINEXT")) {
    tokens.skipFreeText("ENDEXT");
  } else if (isKeyword(tokens.peek().substr(0, std::string_view("ANTENNA").size()), "ANTENNA") ||
             isAnyOf(tokens.peek(),
                     {";", "VERSION", "BUSBITCHARS", "DIVIDERCHAR", "NAMESCASESENSITIVE",
                      "NOWIREEXTENSIONATPIN", "FIXEDMASK", "MINFEATURE", "DIELECTRIC",
                      "UNIVERSALNOISEMARGIN", "EDGERATETHRESHOLD1", "EDGERATETHRESHOLD2",
                      "EDGERATESCALEFACTOR", "INPUTPINANTENNASIZE", "OUTPUTPINANTENNASIZE",
                      "INOUTPINANTENNASIZE"})) {
    lef::skipStatement(tokens);
  } else {
    return false;
  }
  return true;
}

/// `globalRules` gains the rules for all layers that the checker does not know.
void readLef(Tokenizer tokens, Library& library, std::set<std::string>& globalRules) {
  if (tokens.atEnd()) tokens.fail("the LEF is empty");
  while (!tokens.atEnd()) {
    if (tokens.accept("MACRO")) {
      lef::readMacro(tokens, library);
    } else if (tokens.accept("LAYER")) {
      lef::readLayer(tokens, library);
    } else if (tokens.accept("VIA")) {
      lef::readVia(tokens, library);
    } else if (tokens.accept("VIARULE")) {
      lef::readViaRule(tokens, library);
    } else if (tokens.accept("NONDEFAULTRULE")) {
      readWireRule(tokens, library);
    } else if (tokens.accept("SPACING")) {
      lef::readSameNetSpacings(tokens, library);
    } else if (tokens.accept("USEMINSPACING")) {
      readUseMinSpacing(tokens, library.tech);
    } else if (tokens.accept("MANUFACTURINGGRID")) {
      library.tech.manufacturingGrid = std::max(library.tech.manufacturingGrid, tokens.length());
      tokens.expect(";");
    } else if (tokens.accept("CLEARANCEMEASURE")) {
      if (!isKeyword(tokens.name(), "EUCLIDEAN")) globalRules.insert("CLEARANCEMEASURE MAXXY");
      tokens.expect(";");
    } else if (tokens.accept("MAXVIASTACK")) {
      globalRules.insert("MAXVIASTACK");
      tokens.skipStatement();
    } else if (tokens.accept("END")) {
      tokens.expect("LIBRARY");  // Reading goes on, since flows join LEF files end to end.
    } else if (tokens.peek().starts_with('&')) {
      tokens.next();
      tokens.fail(fmt::format("aliases such as {} are not supported", shown(tokens.last())));
    } else if (!skipUnused(tokens)) {
      tokens.failExpected("a LEF statement");
    }
  }
}

}  // namespace

void readLefs(std::span<const TextFile> files, int32_t defUnitsPerMicron, Library& library) {
  Technology& tech = library.tech;
  tech.unitsPerMicron = commonUnits(files, defUnitsPerMicron);
  std::set<std::string> globalRules;
  for (const TextFile& file : files) {
    readLef(Tokenizer(file, tech.unitsPerMicron), library, globalRules);
  }
  for (Layer& layer : tech.layers) {
    layer.rules.unknown.insert(layer.rules.unknown.end(), globalRules.begin(), globalRules.end());
  }
  if (!tech.obstructionsAreNarrow) std::ranges::for_each(tech.macros, lef::measureObstructions);
}

}  // namespace mikami
