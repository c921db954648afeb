#include "io/guide/guide_reader.hpp"

#include <fmt/format.h>

namespace mikami {
namespace {

/// Counts the guides that are left out, and remembers the first name that was the cause.
struct LeftOut {
  size_t nets = 0;
  size_t boxes = 0;
  std::string_view first;

  void note(std::string_view name, size_t& counter) {
    if (first.empty()) first = name;
    ++counter;
  }
};

/// Reads `( x1 y1 x2 y2 layer ... )`.
void readBoxes(Tokenizer& tokens, const Library& library, LeftOut& leftOut,
               std::vector<LayerBox>& boxes) {
  tokens.expect("(");
  while (!tokens.accept(")")) {
    const Point first{tokens.coord(), tokens.coord()};
    const Point second{tokens.coord(), tokens.coord()};
    if (tokens.sees(")")) tokens.failExpected("a layer");
    const int32_t index = library.layerNames.find(tokens.name());
    const auto layer = static_cast<LayerId>(index);
    if (index < 0 || library.tech.layers[layer].isCut) {
      leftOut.note(tokens.last(), leftOut.boxes);
    } else {
      boxes.push_back({layer, boxOf(first, second)});
    }
  }
}

}  // namespace

void readGuides(const TextFile& file, const NameTable& netNames, Library& library, Design& design) {
  Tokenizer tokens(file, design.defUnit);
  if (tokens.atEnd()) library.warnings.add(file, tokens.last(), "the guide file is empty");
  LeftOut leftOut;
  std::vector<LayerBox> boxes;
  while (!tokens.atEnd()) {
    const NetId net{netNames.find(tokens.name())};
    if (net == NetId::kNone) leftOut.note(tokens.last(), leftOut.nets);
    boxes.clear();
    readBoxes(tokens, library, leftOut, boxes);
    if (net == NetId::kNone) continue;
    std::vector<LayerBox>& guides = design.nets[net].guides;
    guides.insert(guides.end(), boxes.begin(), boxes.end());
  }
  if (leftOut.first.empty()) return;
  library.warnings.add(file, leftOut.first,
                       fmt::format("ignored the guides of {} unknown nets, and {} guides on no "
                                   "routing layer; the first is {}",
                                   leftOut.nets, leftOut.boxes, shown(leftOut.first)));
}

}  // namespace mikami
