#include "io/text/name_table.hpp"

#include <array>
#include <bit>
#include <climits>
#include <numeric>
#include <string>
#include <utility>

#include "router/parallel/large_pages.hpp"

namespace mikami {
namespace {

/// A table that is at most half full needs few probes.
constexpr size_t kSlotsPerName = 2;
/// Room that stays unused is never touched.
constexpr size_t kLikelyBytesPerName = 32;
/// 2^64 over the golden ratio, which spreads names that differ in one digit.
constexpr uint64_t kHashMultiplier = 0x9E3779B97F4A7C15;

/// Each character as a loose comparison sees it; 0 for one that it passes over.
constexpr auto kFolded = [] {
  std::array<unsigned char, UCHAR_MAX + 1> folded{};
  std::iota(folded.begin(), folded.end(), 0);
  folded['\\'] = 0;
  folded['<'] = folded['{'] = folded['('] = '[';
  folded['>'] = folded['}'] = folded[')'] = ']';
  return folded;
}();

std::string folded(std::string_view name) {
  std::string result;
  for (const unsigned char c : name) {
    if (kFolded[c] != 0) result += static_cast<char>(kFolded[c]);
  }
  return result;
}

/// The same for all spellings of a name. Multiplies once for each word of characters.
uint32_t looseHash(std::string_view name) {
  constexpr int kHalfBits = 32;
  uint64_t hash = 0;
  uint64_t word = 0;
  size_t taken = 0;
  const auto mix = [&] {
    hash = std::rotl((hash ^ std::exchange(word, 0)) * kHashMultiplier, kHalfBits);
  };
  for (const unsigned char c : name) {
    if (kFolded[c] == 0) continue;
    word = word << CHAR_BIT | kFolded[c];
    if (++taken % sizeof(word) == 0) mix();
  }
  mix();
  mix();
  return static_cast<uint32_t>(hash);
}

}  // namespace

bool NameTable::holds(const Slot& slot, std::string_view name) const {
  return std::string_view(names_).substr(slot.offset).starts_with(name) &&
         names_[slot.offset + name.size()] == '\0';
}

void NameTable::reserve(size_t names) {
  if (names * kSlotsPerName <= slots_.size()) return;
  const std::vector<Slot> old = std::exchange(slots_, {});
  resizeLarge(slots_, std::bit_ceil(names * kSlotsPerName));
  reserveLarge(names_, names * kLikelyBytesPerName);
  const size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.index == kAbsent) continue;
    size_t at = slot.hash & mask;
    while (slots_[at].index != kAbsent) at = (at + 1) & mask;
    slots_[at] = slot;
  }
}

int32_t NameTable::insert(std::string_view name, int32_t index) {
  reserve(count_ + 1);
  const uint32_t hash = looseHash(name);
  const size_t mask = slots_.size() - 1;
  size_t at = hash & mask;
  for (; slots_[at].index != kAbsent; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.hash == hash && holds(slot, name)) return slot.index;
  }
  slots_[at] = {names_.size(), hash, index};
  names_ += name;
  names_ += '\0';
  ++count_;
  return index;
}

int32_t NameTable::find(std::string_view name) const {
  return slots_.empty() ? kAbsent : find(name, looseHash(name));
}

std::array<int32_t, NameTable::kBatch> NameTable::findAll(
    std::span<const std::string_view> names) const {
  std::array<int32_t, kBatch> indices{};
  indices.fill(kAbsent);
  if (slots_.empty()) return indices;
  const size_t mask = slots_.size() - 1;
  std::array<uint32_t, kBatch> hashes{};
  for (size_t i = 0; i < names.size(); ++i) {
    hashes[i] = looseHash(names[i]);
    __builtin_prefetch(&slots_[hashes[i] & mask]);
  }
  for (size_t i = 0; i < names.size(); ++i)
    __builtin_prefetch(&names_[slots_[hashes[i] & mask].offset]);
  for (size_t i = 0; i < names.size(); ++i) indices[i] = find(names[i], hashes[i]);
  return indices;
}

void NameTable::prefetch(std::string_view name) const {
  if (!slots_.empty()) __builtin_prefetch(&slots_[looseHash(name) & (slots_.size() - 1)]);
}

int32_t NameTable::find(std::string_view name, uint32_t hash) const {
  const size_t mask = slots_.size() - 1;
  int32_t otherSpelling = kAbsent;
  for (size_t at = hash & mask; slots_[at].index != kAbsent; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.hash != hash) continue;
    if (holds(slot, name)) return slot.index;
    if (otherSpelling == kAbsent && folded(&names_[slot.offset]) == folded(name)) {
      otherSpelling = slot.index;
    }
  }
  return otherSpelling;
}

}  // namespace mikami
