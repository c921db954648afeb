#include "io/def/def_net_entry.hpp"

#include <fmt/format.h>

#include "io/def/def_syntax.hpp"
#include "io/def/def_wiring.hpp"

namespace mikami::def {

NetEntryReader::NetEntryReader(const Context& context) : context_(context) {
  for (const Macro& macro : context.library.tech.macros) {
    NameTable& names = pinNames_.emplace_back();
    names.reserve(macro.pins.size());
    int32_t index = 0;
    for (const MacroPin& pin : macro.pins) names.insert(pin.name, index++);
  }
  macros_.reserve(context.design.instances.size());
  for (const Instance& instance : context.design.instances) macros_.add(instance.macro);
}

NetEntry NetEntryReader::read(size_t offset, bool isSpecial) const {
  const Library& library = context_.library;
  Tokenizer tokens = context_.entryAt(offset);
  NetEntry entry;
  entry.name = tokens.name();
  if (entry.name == "MUSTJOIN") tokens.fail("MUSTJOIN nets are not supported");
  while (tokens.sees("(")) readConnections(tokens, isSpecial, entry);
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

/// Takes one batch of them.
void NetEntryReader::readConnections(Tokenizer& tokens, bool isSpecial, NetEntry& entry) const {
  std::array<std::string_view, NameTable::kBatch> owners;
  std::array<std::string_view, NameTable::kBatch> pinNames;
  size_t count = 0;
  for (; count < NameTable::kBatch && tokens.accept("("); ++count) {
    owners[count] = tokens.name();
    pinNames[count] = tokens.name();
    if (tokens.accept("+")) tokens.expect("SYNTHESIZED");
    tokens.expect(")");
  }
  if (entry.pins.empty()) entry.pins.reserve(count);
  const auto instances = context_.instanceNames.findAll(std::span(owners).first(count));
  for (size_t i = 0; i < count; ++i) {
    connect(tokens, {owners[i], pinNames[i], InstanceId{instances[i]}}, isSpecial, entry);
  }
}

void NetEntryReader::connect(const Tokenizer& tokens, const Connection& connection, bool isSpecial,
                             NetEntry& entry) const {
  const auto [owner, pinName, instance] = connection;
  const TextFile& file = context_.file;
  if (instance != InstanceId::kNone && owner != "PIN") {
    const MacroId macro = macros_[instance];
    const int32_t pin = pinNames_[macro].find(pinName);
    if (pin == NameTable::kAbsent) {
      file.fail(pinName,
                fmt::format("unknown pin {} of component {}, a {}", shown(pinName), shown(owner),
                            shown(context_.library.tech.macros[macro].name)));
    }
    entry.pins.push_back({instance, pin});
  } else if (isKeyword(owner, "PIN")) {
    const int32_t pin = context_.ioPinNames.find(pinName);
    if (pin == NameTable::kAbsent)
      file.fail(pinName, fmt::format("unknown IO pin {}", shown(pinName)));
    entry.pins.push_back({InstanceId::kNone, pin});
  } else if (owner.ends_with('*')) {
    expandWildcard(tokens, owner.substr(0, owner.size() - 1), pinName,
                   isSpecial ? entry.wildcardPins : entry.pins);
  } else {
    file.fail(owner, fmt::format("unknown component {}", shown(owner)));
  }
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
