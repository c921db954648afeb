#include "io/def/wires_only.hpp"

#include <fmt/format.h>

#include <set>

#include "io/def/def_outline.hpp"
#include "io/text/tokenizer.hpp"

namespace mikami {
namespace {

/// A DEF that has been read before, so that it has no fault and no new warning.
struct OutlinedDef {
  explicit OutlinedDef(std::string_view text) : file{"DEF", text} {
    Warnings repeated;
    outline = outlineDef(file, repeated);
  }

  [[nodiscard]] std::string_view nameAt(size_t entry) const {
    return Tokenizer(file, 1, entry + 1).peek();
  }

  TextFile file;
  DefOutline outline;
};

void appendSection(std::string_view keyword, const TextFile& file,
                   const DefOutline::Offsets& entries, std::string& text) {
  text += fmt::format("{} {} ;\n", keyword, entries.size());
  for (const size_t begin : entries) {
    Tokenizer tokens(file, 1, begin);
    tokens.skipStatement();
    text += "    ";
    text += file.text.substr(begin, file.offsetOf(tokens.last()) + 1 - begin);
    text += '\n';
  }
  text += fmt::format("END {}\n", keyword);
}

void appendNewEntries(std::string_view keyword, DefOutline::Offsets DefOutline::*section,
                      const OutlinedDef& input, const OutlinedDef& routed, std::string& text) {
  std::set<std::string_view> known;
  for (const size_t entry : input.outline.*section) known.insert(input.nameAt(entry));
  DefOutline::Offsets entries = routed.outline.*section;
  std::erase_if(entries, [&](size_t entry) { return known.contains(routed.nameAt(entry)); });
  if (!entries.empty()) appendSection(keyword, routed.file, entries, text);
}

}  // namespace

std::string wiresOnlyDef(std::string_view input, std::string_view routed) {
  const OutlinedDef before(input);
  const OutlinedDef after(routed);
  std::string text;
  text.reserve(routed.size());
  for (const TextRange statement : after.outline.header) {
    text += routed.substr(statement.begin, statement.end - statement.begin);
    text += '\n';
  }
  appendNewEntries("VIAS", &DefOutline::vias, before, after, text);
  appendNewEntries("NONDEFAULTRULES", &DefOutline::wireRules, before, after, text);
  appendSection("NETS", after.file, after.outline.nets, text);
  text += "END DESIGN\n";
  return text;
}

}  // namespace mikami
