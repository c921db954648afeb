#include "router/negotiate/gathered_lists.hpp"

#include <gmock/gmock.h>

#include <random>
#include <utility>
#include <vector>

namespace mikami {
namespace {

using Lists = std::vector<std::vector<NetId>>;

/// Tiles' lists whose entries are scattered, as after some rounds. Entry 0 ends a list.
struct TileLists {
  std::vector<int32_t> heads;
  std::vector<TileEntry> entries;

  static TileLists scattered(int listCount, int entryCount) {
    TileLists lists{std::vector<int32_t>(listCount), std::vector<TileEntry>(entryCount + 1)};
    std::mt19937 random(listCount);
    for (int32_t at = 1; at <= entryCount; ++at) {
      lists.entries[at].item.net = NetId{at};
      lists.entries[at].next = std::exchange(lists.heads[random() % listCount], at);
    }
    return lists;
  }

  [[nodiscard]] TileLists gathered() const {
    TileLists copy{heads, std::vector<TileEntry>(entries.size())};
    gatherTileLists(copy.heads, entries.data(), copy.entries.data());
    return copy;
  }

  [[nodiscard]] Lists nets() const {
    Lists lists;
    for (const int32_t head : heads) {
      lists.emplace_back();
      for (int32_t at = head; at != 0; at = entries[at].next) {
        lists.back().push_back(entries[at].item.net);
      }
    }
    return lists;
  }
};

TEST(GatheredLists, KeepTheirEntriesAndOrder) {
  // From none to long lists, in one chunk, in exactly one, and in many with a short last one.
  for (const int listCount : {1, 256, 5000}) {
    for (const int entryCount : {0, 100, 20000}) {
      const TileLists before = TileLists::scattered(listCount, entryCount);
      EXPECT_EQ(before.gathered().nets(), before.nets()) << listCount << " " << entryCount;
    }
  }
}

TEST(GatheredLists, LieSideBySide) {
  const TileLists after = TileLists::scattered(1000, 20000).gathered();
  int links = 0;
  for (int32_t at = 1; at < std::ssize(after.entries); ++at) {
    if (after.entries[at].next == 0) continue;
    ASSERT_EQ(after.entries[at].next, at + 1);
    ++links;
  }
  EXPECT_EQ(links, 20000 - 1000);
}

}  // namespace
}  // namespace mikami
