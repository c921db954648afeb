#include "io/def/edited_def.hpp"

#include <utility>

#include "io/def/def_writer.hpp"
#include "io/def/netlist_edits.hpp"
#include "io/def/wiring_text.hpp"

namespace mikami {
namespace {

Wiring routedPartOf(const Net& net) {
  const Wiring& all = net.wiring;
  return {{all.wires.begin() + net.fixed.wires, all.wires.end()},
          {all.vias.begin() + net.fixed.vias, all.vias.end()},
          {all.patches.begin() + net.fixed.patches, all.patches.end()}};
}

}  // namespace

std::vector<TextEdit> defEdits(const LoadedDesign& loaded, const Design& edited) {
  const Design& before = loaded.design;
  const DefSource& source = loaded.source;
  const std::string_view newline = newlineOf(source.text);
  Routing routing(edited.nets.size());
  IdVector<NetId, uint8_t> differs(edited.nets.size());
  for (int32_t i = 0; i < edited.nets.count(); ++i) {
    const NetId net{i};
    if (i < before.nets.count() && edited.nets[net].wiring == before.nets[net].wiring) continue;
    differs[net] = 1;
    routing[net] = routedPartOf(edited.nets[net]);
  }

  std::vector<TextEdit> edits;
  addViaEdits(edited, source, routing, newline, edits);
  addNetlistEdits(loaded, edited, edits);
  const auto takeText = [&](NetId net) {
    std::string text;
    appendWiringText(edited, net, std::exchange(routing[net], {}), newline, text);
    return text;
  };
  for (const auto& [net, clause] : source.routedClauses) {
    if (differs[net] != 0) edits.push_back({clause, takeText(net)});
  }
  for (int32_t i = 0; i < before.nets.count(); ++i) {
    const TextRange entry = source.netEntries[NetId{i}];
    if (routing[NetId{i}].empty() || entry.empty()) continue;
    edits.push_back({{entry.end, entry.end}, takeText(NetId{i}) + ' '});
  }
  return edits;
}

std::string editedDefText(const LoadedDesign& loaded, const Design& edited) {
  return withEdits(loaded.source.text, defEdits(loaded, edited));
}

}  // namespace mikami
