#include "io/def/def_outline.hpp"

#include <fmt/format.h>

#include <array>

#include "io/text/limits.hpp"
#include "io/text/tokenizer.hpp"

namespace mikami {
namespace {

struct Section {
  std::string_view keyword;
  DefOutline::Offsets DefOutline::*entries = nullptr;  ///< Null if it has no bearing on routing.
};

constexpr std::array kSections = {
    Section{"VIAS", &DefOutline::vias},
    Section{"NONDEFAULTRULES", &DefOutline::wireRules},
    Section{"COMPONENTS", &DefOutline::components},
    Section{"PINS", &DefOutline::pins},
    Section{"BLOCKAGES", &DefOutline::blockages},
    Section{"FILLS", &DefOutline::fills},
    Section{"SPECIALNETS", &DefOutline::specialNets},
    Section{"NETS", &DefOutline::nets},
    Section{"STYLES"},
    Section{"REGIONS"},
    Section{"PINPROPERTIES"},
    Section{"SLOTS"},
    Section{"SCANCHAINS"},
    Section{"GROUPS"},
};

class Outliner {
 public:
  Outliner(const TextFile& file, Warnings& warnings)
      : file_(file), tokens_(file), warnings_(warnings) {}

  DefOutline run() {
    if (tokens_.atEnd()) tokens_.fail("the DEF is empty");
    while (!tokens_.accept("END")) {
      const auto* section = std::ranges::find_if(
          kSections, [&](const Section& candidate) { return tokens_.sees(candidate.keyword); });
      if (section != kSections.end()) {
        readSection(*section);
      } else if (isAnyOf(tokens_.peek(),
                         {"VERSION", "NAMESCASESENSITIVE", "DIVIDERCHAR", "BUSBITCHARS", "DESIGN",
                          "UNITS", "PROPERTYDEFINITIONS"})) {
        const size_t begin = here();
        readStatement();
        outline_.header.push_back({begin, file_.offsetOf(tokens_.last()) + tokens_.last().size()});
      } else {
        readStatement();
      }
    }
    outline_.end = file_.offsetOf(tokens_.last());
    tokens_.expect("DESIGN");
    if (outline_.unitsPerMicron == 0) tokens_.fail("the DEF has no UNITS DISTANCE MICRONS");
    if (outline_.dieAreas.empty()) tokens_.fail("the DEF has no DIEAREA");
    return std::move(outline_);
  }

 private:
  [[nodiscard]] size_t here() const { return file_.offsetOf(tokens_.peek()); }

  void readStatement() {
    if (tokens_.accept("DESIGN")) {
      outline_.designName = unquoted(tokens_.name());
      tokens_.expect(";");
    } else if (tokens_.accept("UNITS")) {
      tokens_.expect("DISTANCE");
      tokens_.expect("MICRONS");
      outline_.unitsPerMicron = tokens_.integer("DISTANCE MICRONS", 1, kMaxUnitsPerMicron);
      tokens_.expect(";");
    } else if (tokens_.accept("DIEAREA")) {
      outline_.dieAreas.push_back(here());
      tokens_.skipStatement();
    } else if (tokens_.accept("TRACKS")) {
      outline_.tracks.push_back(here());
      tokens_.skipStatement();
    } else if (!skipUnused()) {
      tokens_.failExpected(tokens_.atEnd() ? "END DESIGN" : "a DEF statement");
    }
  }

  bool skipUnused() {
    for (const std::string_view block :
         {"PROPERTYDEFINITIONS", "DEFAULTCAP", "IOTIMINGS", "FLOORPLANCONSTRAINTS",
          "TIMINGDISABLES", "PARTITIONS", "CONSTRAINTS", "ASSERTIONS"}) {
      if (tokens_.accept(block)) {
        while (!isKeyword(tokens_.next(), "END") || !tokens_.accept(block)) {
        }
        return true;
      }
    }
    if (tokens_.sees("HISTORY")) {
      tokens_.skipFreeText(";");
    } else if (tokens_.sees("BEGINEXT")) {
      tokens_.skipFreeText("ENDEXT");
    } else if (isAnyOf(tokens_.peek(),
                       {";", "ROW", "GCELLGRID", "VERSION", "DIVIDERCHAR", "BUSBITCHARS",
                        "NAMESCASESENSITIVE", "TECHNOLOGY", "COMPONENTMASKSHIFT", "ARRAY",
                        "FLOORPLAN", "SITE", "CANPLACE", "CANNOTOCCUPY"})) {
      while (tokens_.next() != ";") {
        if (tokens_.sees("TRACKS") || tokens_.sees("DIEAREA")) tokens_.failExpected("';'");
      }
    } else {
      return false;
    }
    return true;
  }

  void readSection(const Section& section) {
    const size_t begin = here();
    if (outline_.newViasAt == 0) outline_.newViasAt = begin;
    tokens_.next();
    const std::string_view countText = tokens_.peek();
    const auto stated = static_cast<size_t>(tokens_.integer("a section's count", 0, INT32_MAX));
    tokens_.expect(";");

    const size_t found = readEntries(section);
    const TextRange count{file_.offsetOf(countText), file_.offsetOf(countText) + countText.size()};
    outline_.sections.push_back({section.keyword, begin, count, found, here()});
    if (section.entries == &DefOutline::vias && outline_.viaCount.empty()) {
      outline_.viaCount = count;
      outline_.viaEntries = found;
      outline_.newViasAt = here();
    }
    tokens_.expect("END");
    if (!tokens_.accept(section.keyword)) {
      tokens_.failExpected(fmt::format("END {} (is a semicolon missing above?)", section.keyword));
    }
    if (found != stated) {
      warnings_.add(file_, countText,
                    fmt::format("{} counts {} entries but has {}", section.keyword, stated, found));
    }
  }

  size_t readEntries(const Section& section) {
    size_t found = 0;
    while (!tokens_.sees("END")) {
      if (tokens_.sees("-")) {
        if (section.entries != nullptr) (outline_.*section.entries).push_back(here());
        ++found;
        tokens_.skipStatement();
      } else if (tokens_.sees("BEGINEXT")) {
        tokens_.skipFreeText("ENDEXT");
      } else if (!tokens_.accept(";")) {
        tokens_.failExpected(fmt::format("'-' or END {}", section.keyword));
      }
    }
    return found;
  }

  const TextFile& file_;
  Tokenizer tokens_;
  Warnings& warnings_;
  DefOutline outline_;
};

}  // namespace

DefOutline outlineDef(const TextFile& file, Warnings& warnings) {
  return Outliner(file, warnings).run();
}

}  // namespace mikami
