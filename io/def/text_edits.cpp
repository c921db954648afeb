#include "io/def/text_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace mikami {
namespace {

constexpr std::array<std::string_view, 14> kSectionOrder = {
    "VIAS",        "STYLES",        "NONDEFAULTRULES", "REGIONS", "COMPONENTS",
    "PINS",        "PINPROPERTIES", "BLOCKAGES",       "SLOTS",   "FILLS",
    "SPECIALNETS", "NETS",          "SCANCHAINS",      "GROUPS"};

}  // namespace

std::string_view newlineOf(std::string_view text) {
  const size_t at = text.find('\n');
  if (at == std::string_view::npos) return text.find('\r') == std::string_view::npos ? "\n" : "\r";
  return at > 0 && text[at - 1] == '\r' ? "\r\n" : "\n";
}

std::string withEdits(std::string_view input, std::vector<TextEdit> edits) {
  const auto place = [](const TextEdit& e) { return std::pair(e.replaced.begin, e.replaced.end); };
  if (!std::ranges::is_sorted(edits, {}, place)) std::ranges::stable_sort(edits, {}, place);

  size_t size = input.size();
  for (const TextEdit& edit : edits) size += edit.text.size();
  std::string output;
  output.reserve(size);
  size_t copied = 0;
  for (const TextEdit& edit : edits) {
    output += input.substr(copied, edit.replaced.begin - copied);
    output += edit.text;
    copied = edit.replaced.end;
  }
  output += input.substr(copied);
  return output;
}

void addSectionEdits(const DefOutline& outline, std::string_view keyword, std::string entries,
                     int64_t more, std::string_view newline, std::vector<TextEdit>& edits) {
  if (entries.empty() && more == 0) return;
  const auto own = std::ranges::find(outline.sections, keyword, &DefOutline::Section::keyword);
  if (own != outline.sections.end()) {
    edits.push_back({own->count, fmt::to_string(static_cast<int64_t>(own->entries) + more)});
    edits.push_back({{own->end, own->end}, std::move(entries)});
    return;
  }
  const auto next = std::ranges::find_if(outline.sections, [keyword](const auto& section) {
    return std::ranges::find(kSectionOrder, section.keyword) >
           std::ranges::find(kSectionOrder, keyword);
  });
  const size_t at = next == outline.sections.end() ? outline.end : next->begin;
  edits.push_back(
      {{at, at}, fmt::format("{0} {1} ;{2}{3}END {0}{2}", keyword, more, newline, entries)});
}

}  // namespace mikami
