#include "io/def/text_edits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "router/parallel/concatenate.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kEditsPerChunk = 512;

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

template <class Text>
Text withEdits(std::string_view input, std::vector<TextEdit> edits) {
  const auto place = [](const TextEdit& e) { return std::pair(e.replaced.begin, e.replaced.end); };
  if (!std::ranges::is_sorted(edits, {}, place)) std::ranges::stable_sort(edits, {}, place);

  // Each edit comes with the input before it, and a last one with the rest.
  edits.push_back({{input.size(), input.size()}, {}});
  const auto before = [&](int32_t i) {
    const size_t copied = i == 0 ? 0 : edits[i - 1].replaced.end;
    return input.substr(copied, edits[i].replaced.begin - copied);
  };
  const std::vector<size_t> starts = runStarts(
      std::ssize(edits), [&](int32_t i) { return before(i).size() + edits[i].text.size(); });
  Text output;
  resizeLarge(output, starts.back());
  shareOut(std::ssize(edits), kEditsPerChunk, [&](int, int32_t i) {
    char* const next = std::ranges::copy(before(i), output.data() + starts[i]).out;
    std::ranges::copy(std::exchange(edits[i].text, {}), next);
  });
  return output;
}

template std::string withEdits(std::string_view, std::vector<TextEdit>);
template RawVector<char> withEdits(std::string_view, std::vector<TextEdit>);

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
