#include "io/def/def_net_entry.hpp"

#include <fmt/format.h>

#include "io/def/def_syntax.hpp"
#include "io/def/def_wiring.hpp"

namespace mikami::def {
namespace {

/// Most nets have no more, and so allocate once.
constexpr size_t kUsualPinCount = 4;

}  // namespace

NetEntryReader::NetEntryReader(const Context& context) : context_(context) {
  for (const Macro& macro : context.library.tech.macros) {
    NameTable& names = pinNames_.emplace_back();
    names.reserve(macro.pins.size());
    int32_t index = 0;
    for (const MacroPin& pin : macro.pins) names.insert(pin.name, index++);
  }
}

NetEntry NetEntryReader::read(size_t offset, bool isSpecial) const {
  const Library& library = context_.library;
  Tokenizer tokens = context_.entryAt(offset);
  NetEntry entry;
  entry.name = tokens.name();
  if (entry.name == "MUSTJOIN") tokens.fail("MUSTJOIN nets are not supported");
  entry.pins.reserve(kUsualPinCount);
  while (tokens.accept("(")) readConnection(tokens, isSpecial, entry);
  const auto reached = [&] { return context_.file.offsetOf(tokens.last()) + tokens.last().size(); };
  for (size_t begin = reached(); nextClause(tokens); begin = reached()) {
    if (isSpecial) {
      if (!readSpecialWiring(tokens, library, entry.wiring)) skipClause(tokens);
    } else if (tokens.accept("ROUTED") || tokens.accept("NOSHIELD")) {
      readRegularWiring(tokens, library, entry.wiring);
      entry.routedClauses.push_back({begin, reached()});
    } else if (tokens.accept("FIXED") || tokens.accept("COVER")) {
      readRegularWiring(tokens, library, entry.fixedWiring);
    } else if (tokens.accept("NONDEFAULTRULE")) {
      entry.rule = library.readWireRule(tokens);
    } else {
      skipClause(tokens);
    }
  }
  entry.text = {offset, context_.file.offsetOf(tokens.last())};
  return entry;
}

void NetEntryReader::readConnection(Tokenizer& tokens, bool isSpecial, NetEntry& entry) const {
  const std::string_view owner = tokens.name();
  const std::string_view pinName = tokens.name();
  const InstanceId instance{owner == "PIN" ? NameTable::kAbsent
                                           : context_.instanceNames.find(owner)};
  if (instance != InstanceId::kNone) {
    const MacroId macro = context_.design.instances[instance].macro;
    const int32_t pin = pinNames_[macro].find(pinName);
    if (pin == NameTable::kAbsent) {
      tokens.fail(fmt::format("unknown pin {} of component {}, a {}", shown(pinName), shown(owner),
                              shown(context_.library.tech.macros[macro].name)));
    }
    entry.pins.push_back({instance, pin});
  } else if (isKeyword(owner, "PIN")) {
    const int32_t pin = context_.ioPinNames.find(pinName);
    if (pin == NameTable::kAbsent) tokens.fail(fmt::format("unknown IO pin {}", shown(pinName)));
    entry.pins.push_back({InstanceId::kNone, pin});
  } else if (owner.ends_with('*')) {
    expandWildcard(tokens, owner.substr(0, owner.size() - 1), pinName,
                   isSpecial ? entry.wildcardPins : entry.pins);
  } else {
    context_.file.fail(owner, fmt::format("unknown component {}", shown(owner)));
  }
  if (tokens.accept("+")) tokens.expect("SYNTHESIZED");
  tokens.expect(")");
}

void NetEntryReader::expandWildcard(const Tokenizer& tokens, std::string_view prefix,
                                    std::string_view pinName, std::vector<PinRef>& pins) const {
  IdVector<MacroId, int32_t> pinOfMacro;
  for (const NameTable& names : pinNames_) pinOfMacro.add(names.find(pinName));
  const size_t before = pins.size();
  const auto& instances = context_.design.instances;
  for (int32_t i = 0; i < instances.count(); ++i) {
    const Instance& instance = instances[InstanceId{i}];
    const int32_t pin = pinOfMacro[instance.macro];
    if (pin != NameTable::kAbsent && instance.name.starts_with(prefix)) {
      pins.push_back({InstanceId{i}, pin});
    }
  }
  context_.library.countExpansion(tokens, static_cast<int64_t>(pins.size() - before));
}

}  // namespace mikami::def
