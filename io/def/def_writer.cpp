#include "io/def/def_writer.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "io/def/wiring_text.hpp"
#include "router/parallel/large_pages.hpp"

namespace mikami {
namespace {

/// Enough nets to repay handing them to a thread.
constexpr size_t kNetsPerTask = 256;
/// A little more than the usual line, so that a net's text is allocated once.
constexpr size_t kBytesPerPath = 56;

void addNetEdits(const Design& design, const DefSource& source, const Routing& routing,
                 std::string_view newline, std::vector<TextEdit>& edits) {
  const size_t first = edits.size();
  resizeLarge(edits, first + routing.size(), 1);  // `withEdits` adds one.
  shareOut(std::ssize(routing), kNetsPerTask, [&](int, int32_t i) {
    const auto net = static_cast<NetId>(i);
    const Wiring& wiring = routing[net];
    const TextRange entry = source.netEntries[net];
    TextEdit& edit = edits[first + i];
    edit.replaced = {entry.end, entry.end};
    if (wiring.empty()) return;
    if (entry.empty()) {
      throw std::logic_error("net " + design.nets[net].name + " is routed but is not in NETS");
    }
    edit.text.reserve((wiring.wires.size() + wiring.vias.size() + wiring.patches.size()) *
                      kBytesPerPath);
    appendWiringText(design, net, wiring, newline, edit.text);
    edit.text += ' ';
  });
  std::erase_if(edits, [](const TextEdit& edit) { return edit.text.empty(); });
}

}  // namespace

void addViaEdits(const Design& design, const DefSource& source, const Routing& routing,
                 std::string_view newline, std::vector<TextEdit>& edits) {
  const auto& vias = design.tech.vias;
  if (std::ranges::count(vias, ViaOrigin::kGenerated, &Via::origin) == 0) return;
  IdVector<ViaId, uint8_t> isUsed(vias.size());
  for (const Wiring& wiring : routing) {
    for (const PlacedVia& via : wiring.vias) isUsed[via.via] = 1;
  }
  std::string entries;
  size_t added = 0;
  for (int32_t i = 0; i < vias.count(); ++i) {
    if (isUsed[ViaId{i}] == 0 || vias[ViaId{i}].origin != ViaOrigin::kGenerated) continue;
    appendViaText(design, vias[ViaId{i}], newline, entries);
    ++added;
  }
  if (added == 0) return;
  if (source.viaCount.empty()) {
    entries = fmt::format("VIAS {0} ;{1}{2}END VIAS{1}", added, newline, entries);
  } else {
    edits.push_back({source.viaCount, std::to_string(source.viaEntries + added)});
  }
  edits.push_back({{source.newViasAt, source.newViasAt}, std::move(entries)});
}

std::vector<TextEdit> routingEdits(const Design& design, const DefSource& source,
                                   const Routing& routing) {
  const std::string_view newline = newlineOf(source.text);
  std::vector<TextEdit> edits;
  addViaEdits(design, source, routing, newline, edits);
  addNetEdits(design, source, routing, newline, edits);
  return edits;
}

}  // namespace mikami
