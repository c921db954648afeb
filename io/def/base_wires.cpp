#include "io/def/base_wires.hpp"

#include <fmt/format.h>

#include <set>

#include "io/def/def_sections.hpp"
#include "io/def/text_edits.hpp"
#include "router/model/errors.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// An entry of `NETS` or `VIAS`, as text.
struct Entry {
  std::string_view name;
  std::vector<std::string_view> wiring;  ///< Its clauses, each with the space before it.
  size_t lastWordEnd = 0;
  size_t end = 0;  ///< After the semicolon.
};

Entry scan(const TextFile& file, size_t offset) {
  Tokenizer tokens(file, 1, offset + 1);
  const auto reached = [&] { return file.offsetOf(tokens.last()) + tokens.last().size(); };
  Entry entry{tokens.name(), {}};
  while (!tokens.sees(";")) {
    const size_t begin = reached();
    const bool isWiring =
        tokens.next() == "+" && isAnyOf(tokens.peek(), {"ROUTED", "FIXED", "COVER", "NOSHIELD"});
    while (!tokens.sees("+") && !tokens.sees(";")) tokens.next();
    if (isWiring) entry.wiring.push_back(file.text.substr(begin, reached() - begin));
  }
  entry.lastWordEnd = reached();
  tokens.next();
  entry.end = reached();
  return entry;
}

std::vector<Entry> scanAll(const TextFile& file, const DefOutline::Offsets& offsets) {
  std::vector<Entry> entries(offsets.size());
  shareOut(std::ssize(entries), def::kEntriesPerTask,
           [&](int, int32_t i) { entries[i] = scan(file, offsets[i]); });
  return entries;
}

/// Gives the first entry of a net that is listed twice all of its wiring, and returns the names of
/// the first entries.
NameTable joinNamesakes(std::vector<Entry>& nets) {
  NameTable names;
  names.reserve(nets.size());
  for (int32_t i = 0; i < std::ssize(nets); ++i) {
    const int32_t first = names.insert(nets[i].name, i);
    if (first != i) std::ranges::copy(nets[i].wiring, std::back_inserter(nets[first].wiring));
  }
  return names;
}

/// Adds the base's vias that the DEF lacks and the edits name.
void addMissingVias(const TextFile& def, const DefOutline& outline, const TextFile& base,
                    const DefOutline& baseOutline, std::vector<TextEdit>& edits) {
  std::set<std::string_view> known;
  for (const Entry& via : scanAll(def, outline.vias)) known.insert(via.name);
  const std::string_view newline = newlineOf(def.text);
  std::string entries;
  int64_t count = 0;
  for (const size_t offset : baseOutline.vias) {
    const Entry via = scan(base, offset);
    const auto names = [&via](const TextEdit& e) {
      return e.text.find(via.name) != std::string::npos;
    };
    if (!known.insert(via.name).second || std::ranges::none_of(edits, names)) continue;
    entries += fmt::format("    {}{}", base.text.substr(offset, via.end - offset), newline);
    ++count;
  }
  addSectionEdits(outline, "VIAS", std::move(entries), count, newline, edits);
}

}  // namespace

std::string withBaseWires(const TextFile& def, const TextFile& base) {
  Warnings ignored;
  const DefOutline outline = outlineDef(def, ignored);
  const DefOutline baseOutline = outlineDef(base, ignored);
  if (outline.unitsPerMicron != baseOutline.unitsPerMicron) {
    throw InputError(fmt::format("{} has {} units to a micron, but {} has {}", base.name,
                                 baseOutline.unitsPerMicron, def.name, outline.unitsPerMicron));
  }
  std::vector<Entry> nets = scanAll(def, outline.nets);
  std::vector<Entry> baseNets = scanAll(base, baseOutline.nets);
  const NameTable names = joinNamesakes(nets);
  const NameTable baseNames = joinNamesakes(baseNets);
  std::vector<TextEdit> edits;
  for (int32_t i = 0; i < std::ssize(nets); ++i) {
    const Entry& net = nets[i];
    const int32_t namesake = baseNames.find(net.name);
    if (!net.wiring.empty() || namesake == NameTable::kAbsent || names.find(net.name) != i)
      continue;
    TextEdit& edit = edits.emplace_back(TextEdit{{net.lastWordEnd, net.lastWordEnd}, {}});
    for (const std::string_view clause : baseNets[namesake].wiring) edit.text += clause;
  }
  addMissingVias(def, outline, base, baseOutline, edits);
  return withEdits(def.text, std::move(edits));
}

}  // namespace mikami
