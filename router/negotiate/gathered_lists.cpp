#include "router/negotiate/gathered_lists.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// So many lists are followed in turn, and their reads of memory overlap.
constexpr size_t kListsPerChunk = 256;

/// Calls `visit(list, entry)` on the entries of some lists, each list's in their order.
template <class Visit>
void followAll(std::span<const int32_t> heads, const TileEntry* entries, Visit visit) {
  struct Cursor {
    int32_t list;
    int32_t at;
  };
  std::array<Cursor, kListsPerChunk> cursors;
  size_t count = 0;
  for (int32_t list = 0; list < std::ssize(heads); ++list) {
    if (heads[list] != 0) cursors[count++] = {list, heads[list]};
  }
  while (count > 0) {
    const std::span open(cursors.data(), std::exchange(count, 0));
    for (const auto [list, at] : open) {
      visit(list, entries[at]);
      cursors[count] = {list, entries[at].next};
      __builtin_prefetch(entries + entries[at].next);
      count += entries[at].next != 0 ? 1 : 0;
    }
  }
}

}  // namespace

void gatherTileLists(std::span<int32_t> heads, const TileEntry* from, TileEntry* to) {
  constexpr int kChunksPerTurn = 8;  // About a tenth of a millisecond of work.
  int32_t used = 1;
  const size_t chunks = (heads.size() + kListsPerChunk - 1) / kListsPerChunk;
  shareOut(static_cast<int64_t>(chunks), kChunksPerTurn, [&](int, int32_t chunk) {
    const std::span<int32_t> rest = heads.subspan(chunk * kListsPerChunk);
    const std::span<int32_t> own = rest.first(std::min(rest.size(), kListsPerChunk));
    std::array<int32_t, kListsPerChunk + 1> starts{};
    followAll(own, from, [&](int32_t list, const TileEntry&) { ++starts[list]; });
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
    if (starts.back() == 0) return;
    const int32_t first = Atomic::add(used, starts.back());
    std::array<int32_t, kListsPerChunk + 1> places = starts;
    followAll(own, from, [&](int32_t list, TileEntry entry) {
      const int32_t place = first + places[list]++;
      if (entry.next != 0) entry.next = place + 1;
      to[place] = entry;
    });
    for (size_t list = 0; list < own.size(); ++list) {
      if (own[list] != 0) own[list] = first + starts[list];
    }
  });
}

}  // namespace mikami
