#pragma once

#include <memory>
#include <span>

#include "router/backend/backend.hpp"
#include "router/negotiate/problem.hpp"

namespace mikami {

struct RoundResult {
  int32_t waitingNets = 0;  ///< Before the round; 0 if the phase has no work left.
  int32_t searches = 0;
  int32_t commits = 0;
  int32_t conflicts = 0;  ///< Figures that are in conflict after it.
};

enum class Routes : uint8_t { kCurrent, kRemembered };

/// Keeps the grid and the routes in a back end's memory, and runs rounds on them. In a round, each
/// chosen net makes one search on the frozen grid; then all commit. The host reads only counters.
class Engine {
 public:
  /// With `verify`, every search is repeated by the reference router.
  Engine(const Problem& problem, Backend& backend, bool verify);
  ~Engine();

  /// Takes the phase, its round and sweep, and the costs from `round`, and numbers it itself.
  RoundResult run(const Round& round);

  /// Has the next repair round reroute these places, one for each net at most.
  void complain(std::span<const Complaint> complaints);

  /// Replaces the fences, which must be sorted by net.
  void setFences(std::span<const Fence> fences);

  /// Keeps a copy of the routes in the back end's memory, in place of the last one.
  void remember();
  [[nodiscard]] Forest download(Routes routes = Routes::kCurrent) const;
  /// Downloads only the trees that differ from the forest's, and returns their numbers.
  std::vector<NetId> update(Forest& forest, Routes routes) const;
  [[nodiscard]] int64_t searches() const { return searches_; }
  [[nodiscard]] int64_t verifiedSearches() const { return verifiedSearches_; }
  /// The searches that followed a failure, in a larger window.
  [[nodiscard]] int64_t regrownWindows() const { return regrownWindows_; }

 private:
  struct PackedForest;
  struct Memory;

  void loadFixedData();
  void indexAccessPoints();
  void plantTrees();
  [[nodiscard]] step::Trees treesOf(Routes routes) const;
  void pack(Routes routes, const int32_t* chosen, int count, PackedForest& forest) const;
  void listObstacles();
  void keepWires();
  [[nodiscard]] int chooseTasks();
  void planTasks(int count);
  void search(int count);
  void commit(int count);
  void reserveTileEntries(size_t count);
  void examine();
  void readCounters();

  const Problem& problem_;
  Backend& backend_;
  bool verify_;
  std::unique_ptr<Memory> memory_;
  State state_;
  Counters counters_;
  int64_t searches_ = 0;
  int64_t verifiedSearches_ = 0;
  int64_t regrownWindows_ = 0;
};

}  // namespace mikami
