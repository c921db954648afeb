// Joins the entries of `NETS`, `SPECIALNETS` and `PINS` into nets, each pin in one of them.
#include <fmt/format.h>

#include "io/def/def_net_entry.hpp"
#include "io/def/def_wiring.hpp"
#include "io/text/limits.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami::def {
namespace {

/// So many entries are read while the last are joined, in the same few megabytes. This feeds 32
/// threads.
constexpr size_t kEntriesPerRound = 32 * kEntriesPerTask;

template <class T>
void moveToEnd(std::vector<T>& from, std::vector<T>& to) {
  if (to.empty()) {
    to = std::move(from);
  } else {
    to.insert(to.end(), from.begin(), from.end());
  }
}

void moveToEnd(Wiring& from, Wiring& to) {
  moveToEnd(from.wires, to.wires);
  moveToEnd(from.vias, to.vias);
  moveToEnd(from.patches, to.patches);
}

class NetJoiner {
 public:
  NetJoiner(Context& context, DefSource& source)
      : context_(context),
        design_(context.design),
        netEntries_(source.netEntries),
        routedClauses_(source.routedClauses) {
    size_t pins = 0;
    firstPin_.reserve(design_.instances.size());
    for (const Instance& instance : design_.instances) {
      firstPin_.add(pins);
      pins += macroOf(instance).pins.size();
    }
    reserveLarge(owners_, pins);
    owners_.assign(pins, NetId::kNone);
    const size_t expected = context.outline.nets.size() + context.outline.specialNets.size();
    names_.reserve(expected);
    touchPages(reserveLarge(design_.nets, expected));
    netEntries_.reserve(expected);
  }

  void addRegular(std::span<NetEntry> entries) {
    for (size_t i = 0; i < entries.size(); ++i) {
      if (i + NameTable::kBatch < entries.size()) {
        const NetEntry& coming = entries[i + NameTable::kBatch];
        names_.prefetch(coming.name);
        for (const PinRef pin : coming.pins) __builtin_prefetch(&ownerOf(pin));
      }
      addRegular(entries[i]);
    }
  }

  /// Comes after all regular nets, since the stronger claim to a pin comes first.
  NameTable finish(std::vector<NetEntry>& special) {
    for (NetEntry& entry : special) addSpecial(entry);
    for (const NetEntry& entry : special) {
      const NetId net = netNamed(entry.name);
      for (const PinRef pin : entry.wildcardPins) claimAsSpecial(pin, net);
    }
    claimPinsNamedAfter(special);
    listedNets_ = design_.nets.count();
    for (int32_t pin = 0; pin < std::ssize(design_.ioPins); ++pin) addIoPin(pin);
    for (int32_t pin = 0; pin < std::ssize(design_.ioPins); ++pin) checkIoPin(pin);
    return std::move(names_);
  }

 private:
  [[nodiscard]] const Macro& macroOf(const Instance& instance) const {
    return context_.library.tech.macros[instance.macro];
  }

  NetId& ownerOf(PinRef pin) {
    if (pin.instance == InstanceId::kNone) return design_.ioPins[pin.pin].net;
    return owners_[firstPin_[pin.instance] + pin.pin];
  }

  NetId netNamed(std::string_view name) {
    const NetId net{names_.insert(name, design_.nets.count())};
    if (indexOf(net) == design_.nets.count()) {
      design_.nets.emplace_back().name = name;
      netEntries_.emplace_back();
    }
    return net;
  }

  [[noreturn]] void failSharedPin(const NetEntry& entry, PinRef pin) {
    std::string name = "PIN ";
    if (pin.instance == InstanceId::kNone) {
      name += design_.ioPins[pin.pin].name;
    } else {
      const Instance& instance = design_.instances[pin.instance];
      name = instance.name + " " + macroOf(instance).pins[pin.pin].name;
    }
    context_.file.fail(entry.name,
                       fmt::format("pin {} is listed by two nets, {} and {}", shown(name),
                                   shown(design_.nets[ownerOf(pin)].name), shown(entry.name)));
  }

  /// Leaves the entry the pins that are new to the net.
  void claimListedPins(NetEntry& entry, NetId net) {
    size_t kept = 0;
    for (const PinRef pin : entry.pins) {
      NetId& owner = ownerOf(pin);
      if (owner == net) continue;
      if (owner != NetId::kNone) failSharedPin(entry, pin);
      owner = net;
      entry.pins[kept++] = pin;
    }
    entry.pins.resize(kept);
  }

  void addRegular(NetEntry& entry) {
    const NetId id = netNamed(entry.name);
    Net& net = design_.nets[id];
    netEntries_[id] = entry.text;
    if (entry.rule != WireRuleId::kNone) net.rule = entry.rule;
    claimListedPins(entry, id);
    moveToEnd(entry.pins, net.pins);
    if (net.pins.size() > kMaxPinsPerNet) {
      context_.file.fail(entry.name, fmt::format("net {} has more than the limit of {} pins",
                                                 shown(entry.name), kMaxPinsPerNet));
    }
    moveToEnd(entry.wiring, net.wiring);
    for (const TextRange clause : entry.routedClauses) routedClauses_.emplace_back(id, clause);
    const WiringCount more = entry.fixedWiring.count();
    net.wiring.insert(net.fixed, entry.fixedWiring);
    net.fixed = {net.fixed.wires + more.wires, net.fixed.vias + more.vias,
                 net.fixed.patches + more.patches};
  }

  void addSpecial(NetEntry& entry) {
    const NetId id = netNamed(entry.name);
    claimListedPins(entry, id);
    moveToEnd(entry.pins, design_.nets[id].specialPins);
    moveToEnd(entry.wiring, design_.nets[id].specialWiring);
  }

  void claimAsSpecial(PinRef pin, NetId net) {
    NetId& owner = ownerOf(pin);
    if (owner != NetId::kNone) return;
    owner = net;
    design_.nets[net].specialPins.push_back(pin);
  }

  /// Many flows list no pins for a supply, and rely on the names being the same.
  void claimPinsNamedAfter(const std::vector<NetEntry>& special) {
    NameTable specialNames;
    for (const NetEntry& entry : special) {
      specialNames.insert(entry.name, indexOf(netNamed(entry.name)));
    }
    IdVector<MacroId, std::vector<std::pair<int32_t, NetId>>> namesakes;
    for (const Macro& macro : context_.library.tech.macros) {
      auto& found = namesakes.emplace_back();
      for (int32_t pin = 0; pin < std::ssize(macro.pins); ++pin) {
        const NetId net{specialNames.find(macro.pins[pin].name)};
        if (net != NetId::kNone) found.emplace_back(pin, net);
      }
    }
    for (int32_t i = 0; i < design_.instances.count(); ++i) {
      for (const auto& [pin, net] : namesakes[design_.instances[InstanceId{i}].macro]) {
        claimAsSpecial({InstanceId{i}, pin}, net);
      }
    }
  }

  /// The `+ NET` of an IO pin connects it, whether or not that net lists it.
  void addIoPin(int32_t index) {
    const IoPinEntry& entry = context_.ioPinEntries[index];
    const PinRef pin{InstanceId::kNone, index};
    if (entry.netName.empty()) return;
    NetId net{names_.find(entry.netName)};
    if (const NetId owner = ownerOf(pin); owner != NetId::kNone) {
      if (net != owner && net != NetId::kNone) {
        warn(entry, fmt::format("names net {}, but belongs to {}, which lists it",
                                shown(entry.netName), shown(design_.nets[owner].name)));
      }
      return;
    }
    if (net == NetId::kNone) net = netNamed(entry.netName);
    if (!entry.isSpecial && indexOf(net) >= listedNets_ && !design_.nets[net].specialPins.empty()) {
      warn(entry,
           fmt::format(
               "shares net {} with another pin, but NETS lacks that net, so no wire joins them",
               shown(entry.netName)));
    }
    if (entry.isSpecial || netEntries_[net].empty()) {
      claimAsSpecial(pin, net);
    } else {
      ownerOf(pin) = net;
      design_.nets[net].pins.push_back(pin);
    }
  }

  void checkIoPin(int32_t index) {
    const IoPinEntry& entry = context_.ioPinEntries[index];
    const IoPin& pin = design_.ioPins[index];
    if (!entry.isUnplaced && !pin.shapes.empty()) return;
    if (pin.net == NetId::kNone || entry.isSpecial || design_.nets[pin.net].pins.size() < 2) return;
    if (entry.isUnplaced) {
      context_.file.fail(entry.name,
                         fmt::format("IO pin {} is connected but not placed", shown(entry.name)));
    }
    warn(entry, "has no shape, so no wire reaches it");
  }

  void warn(const IoPinEntry& entry, std::string_view cause) {
    context_.library.warnings.add(context_.file, entry.name,
                                  fmt::format("IO pin {} {}", shown(entry.name), cause));
  }

  Context& context_;
  Design& design_;
  IdVector<NetId, TextRange>& netEntries_;
  std::vector<std::pair<NetId, TextRange>>& routedClauses_;
  NameTable names_;
  int32_t listedNets_ = 0;  ///< Later ones are named only by IO pins.
  IdVector<InstanceId, size_t> firstPin_;
  std::vector<NetId> owners_;  ///< Of all instance pins.
};

}  // namespace

NameTable readNets(Context& context, DefSource& source) {
  const NetEntryReader reader(context);
  const DefOutline& outline = context.outline;
  // Special nets are few and each is large, so each is a task.
  std::vector<NetEntry> special(outline.specialNets.size());
  NetJoiner joiner(context, source);
  const auto readSpecial = [&] {
    shareOut(std::ssize(special), 1,
             [&](int, int32_t i) { special[i] = reader.read(outline.specialNets[i], true); });
  };
  const auto readRegular = [&] {
    std::vector<NetEntry> ready;
    std::vector<NetEntry> next;
    for (size_t first = 0; first < outline.nets.size() || !ready.empty(); ready.swap(next)) {
      next.resize(std::min(kEntriesPerRound, outline.nets.size() - first));
      const auto readNext = [&] {
        shareOut(std::ssize(next), kEntriesPerTask,
                 [&](int, int32_t i) { next[i] = reader.read(outline.nets[first + i], false); });
      };
      sideBySide([&] { joiner.addRegular(ready); }, readNext);
      first += next.size();
    }
  };
  sideBySide(readSpecial, readRegular);

  NameTable names = joiner.finish(special);
  for (Net& net : context.design.nets) applyWireRule(context.library.tech, net.rule, net.wiring);
  return names;
}

}  // namespace mikami::def
