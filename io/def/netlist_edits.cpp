#include "io/def/netlist_edits.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <utility>

#include "io/def/def_syntax.hpp"
#include "io/def/wiring_text.hpp"

namespace mikami {
namespace {

bool isSame(const Instance& a, const Instance& b) {
  return a.macro == b.macro && a.at == b.at && a.orientation == b.orientation;
}

bool hasSameNetlist(const Design& a, const Design& b) {
  const auto haveSamePins = [](const Net& x, const Net& y) {
    return x.pins == y.pins && x.specialPins == y.specialPins;
  };
  return a.blockages.size() == b.blockages.size() &&
         std::ranges::equal(a.instances, b.instances, isSame) &&
         std::ranges::equal(a.nets, b.nets, haveSamePins);
}

class NetlistWriter {
 public:
  NetlistWriter(const LoadedDesign& loaded, const Design& edited, std::vector<TextEdit>& edits)
      : before_(loaded.design),
        source_(loaded.source),
        edited_(edited),
        file_{loaded.design.name, loaded.source.text},
        outline_(outlineDef(file_, ignored_)),
        newline_(newlineOf(file_.text)),
        edits_(edits) {}

  void write() {
    editComponents();
    editIoPins();
    addBlockages();
    editConnections();
    editSupplies();
    addNets();
  }

 private:
  [[nodiscard]] Tokenizer entryAt(size_t offset) const { return Tokenizer(file_, 1, offset + 1); }
  [[nodiscard]] size_t reached(const Tokenizer& tokens) const {
    return file_.offsetOf(tokens.last()) + tokens.last().size();
  }

  /// Replaces the next so many words.
  void replace(Tokenizer& tokens, int words, const std::string& text) {
    const size_t begin = reached(tokens);
    for (int i = 0; i < words; ++i) tokens.next();
    edits_.push_back({{begin, reached(tokens)}, " " + text});
  }

  [[nodiscard]] std::string pointText(Point at) const {
    return fmt::format("( {} {} )", at.x / edited_.defUnit, at.y / edited_.defUnit);
  }
  [[nodiscard]] std::string placeText(const Instance& cell) const {
    return fmt::format("{} {}", pointText(cell.at),
                       def::kOrientationNames.at(static_cast<size_t>(cell.orientation)));
  }
  [[nodiscard]] const Macro& macroOf(const Instance& cell) const {
    return edited_.tech.macros[cell.macro];
  }

  void editComponent(size_t offset, const Instance& cell) {
    constexpr int kWordsOfPlace = 5;
    Tokenizer tokens = entryAt(offset);
    if (macroOf(cell).name.empty()) {
      while (tokens.next() != ";") {
      }
      const size_t before = file_.text.find_last_not_of(" \t", offset - 1);
      const bool hasOwnLines = file_.text[before] == newline_.back() &&
                               file_.text.substr(reached(tokens)).starts_with(newline_);
      edits_.push_back({hasOwnLines ? TextRange{before + 1, reached(tokens) + newline_.size()}
                                    : TextRange{offset, reached(tokens)},
                        {}});
      return;
    }
    tokens.next();
    replace(tokens, 1, macroOf(cell).name);
    while (!tokens.sees(";")) {
      if (tokens.next() != "+" || !isAnyOf(tokens.next(), {"PLACED", "FIXED", "COVER"})) continue;
      replace(tokens, kWordsOfPlace, placeText(cell));
    }
  }

  void editComponents() {
    std::string entries;
    int64_t more = 0;
    for (int32_t i = 0; i < edited_.instances.count(); ++i) {
      const Instance& cell = edited_.instances[InstanceId{i}];
      const bool isRemoved = macroOf(cell).name.empty();
      if (i < before_.instances.count()) {
        if (!isSame(cell, before_.instances[InstanceId{i}]))
          editComponent(outline_.components[i], cell);
        if (isRemoved) --more;
      } else if (!isRemoved) {
        entries += fmt::format("    - {} {} + PLACED {} ;{}", cell.name, macroOf(cell).name,
                               placeText(cell), newline_);
        ++more;
      }
    }
    addSectionEdits(outline_, "COMPONENTS", std::move(entries), more, newline_, edits_);
  }

  /// DEF wants a net for every IO pin, so one that is on none names a net that does not exist.
  void editIoPins() {
    std::map<std::string_view, std::string> netOfPin;
    for (size_t i = 0; i < edited_.ioPins.size(); ++i) {
      const IoPin& pin = edited_.ioPins[i];
      if (pin.net == before_.ioPins[i].net) continue;
      netOfPin[pin.name] =
          pin.net == NetId::kNone ? pin.name + "_unconnected" : edited_.nets[pin.net].name;
    }
    for (const size_t offset : outline_.pins) {
      Tokenizer tokens = entryAt(offset);
      const auto net = netOfPin.find(tokens.next());
      while (net != netOfPin.end() && !tokens.sees(";")) {
        if (tokens.next() == "+" && tokens.accept("NET")) replace(tokens, 1, net->second);
      }
    }
  }

  void addBlockages() {
    const auto added = std::span(edited_.blockages).subspan(before_.blockages.size());
    std::string entries;
    for (const Obstruction& blockage : added) {
      entries +=
          fmt::format("    - LAYER {} RECT {} {} ;{}", edited_.tech.layers[blockage.layer].name,
                      pointText(blockage.box.low()), pointText(blockage.box.high()), newline_);
    }
    addSectionEdits(outline_, "BLOCKAGES", std::move(entries), std::ssize(added), newline_, edits_);
  }

  [[nodiscard]] static std::string connectionText(const Design& design, PinRef pin) {
    if (pin.instance == InstanceId::kNone) return " ( PIN " + design.ioPins[pin.pin].name + " )";
    const Instance& cell = design.instances[pin.instance];
    return fmt::format(" ( {} {} )", cell.name, design.tech.macros[cell.macro].pins[pin.pin].name);
  }

  [[nodiscard]] static std::set<std::string> connectionsOf(const Design& design,
                                                           const std::vector<PinRef>& pins) {
    std::set<std::string> texts;
    for (const PinRef pin : pins) texts.insert(connectionText(design, pin));
    return texts;
  }

  [[nodiscard]] std::string pinList(const Net& net) const {
    std::string text;
    for (const PinRef pin : net.pins) text += connectionText(edited_, pin);
    return text;
  }

  /// A net whose pins changed lists them anew, in its first entry.
  void editConnections() {
    std::map<std::string_view, std::string> lists;
    for (int32_t i = 0; i < before_.nets.count(); ++i) {
      const Net& was = before_.nets[NetId{i}];
      const Net& net = edited_.nets[NetId{i}];
      if (connectionsOf(edited_, net.pins) != connectionsOf(before_, was.pins)) {
        lists[net.name] = pinList(net);
      }
    }
    for (const size_t offset : outline_.nets) {
      Tokenizer tokens = entryAt(offset);
      const auto list = lists.find(tokens.next());
      if (list == lists.end()) continue;
      const size_t begin = reached(tokens);
      while (tokens.sees("(")) readConnection(tokens);
      edits_.push_back({{begin, reached(tokens)}, std::exchange(list->second, {})});
    }
  }

  /// A supply loses the pins that are gone, and lists the new ones unless it has a wildcard.
  void editSupply(Tokenizer tokens, const Net& was, const Net& net) {
    const std::set<std::string> old = connectionsOf(before_, was.specialPins);
    const std::set<std::string> now = connectionsOf(edited_, net.specialPins);
    bool hasWildcard = false;
    while (tokens.sees("(")) {
      const size_t begin = reached(tokens);
      const std::string pin = readConnection(tokens);
      hasWildcard = hasWildcard || pin.find("* ") != std::string::npos;
      if (old.contains(pin) && !now.contains(pin)) edits_.push_back({{begin, reached(tokens)}, {}});
    }
    for (const std::string& pin : now) {
      if (!hasWildcard && !old.contains(pin))
        edits_.push_back({{reached(tokens), reached(tokens)}, pin});
    }
  }

  void editSupplies() {
    for (const size_t offset : outline_.specialNets) {
      Tokenizer tokens = entryAt(offset);
      const auto was = std::ranges::find(before_.nets, tokens.next(), &Net::name);
      const Net& net = edited_.nets.at(was - before_.nets.begin());
      if (net.specialPins != was->specialPins) editSupply(tokens, *was, net);
    }
  }

  /// Returns it as `connectionText` has it.
  static std::string readConnection(Tokenizer& tokens) {
    tokens.next();
    const std::string_view owner = tokens.next();
    const std::string_view pin = tokens.next();
    while (tokens.next() != ")") {
    }
    return fmt::format(" ( {} {} )", owner, pin);
  }

  void addNets() {
    std::string entries;
    int64_t more = 0;
    for (int32_t i = 0; i < edited_.nets.count(); ++i) {
      const Net& net = edited_.nets[NetId{i}];
      if (i < before_.nets.count() && (!source_.netEntries[NetId{i}].empty() || net.pins.empty())) {
        continue;
      }
      entries += "    - " + net.name + pinList(net);
      appendWiringText(edited_, NetId{i}, net.wiring, newline_, entries);
      entries += fmt::format(" ;{}", newline_);
      ++more;
    }
    addSectionEdits(outline_, "NETS", std::move(entries), more, newline_, edits_);
  }

  const Design& before_;
  const DefSource& source_;
  const Design& edited_;
  TextFile file_;
  Warnings ignored_;
  DefOutline outline_;
  std::string_view newline_;
  std::vector<TextEdit>& edits_;
};

}  // namespace

void addNetlistEdits(const LoadedDesign& loaded, const Design& edited,
                     std::vector<TextEdit>& edits) {
  if (!hasSameNetlist(loaded.design, edited)) NetlistWriter(loaded, edited, edits).write();
}

}  // namespace mikami
