#pragma once

#include <cstdint>

#include "router/parallel/atomics.hpp"

namespace mikami {

/// The threads that share one work item. Shared logic is written against this interface; the CPU
/// gives each item one thread, and CUDA a warp or a block (see `cuda/teams.cuh`).
struct SerialTeam {
  /// How members update words that belong to the team.
  using Shared = Exclusive;

  [[nodiscard]] MIKAMI_HD static int lane() { return 0; }
  [[nodiscard]] MIKAMI_HD static int size() { return 1; }
  [[nodiscard]] MIKAMI_HD static bool leads() { return true; }
  MIKAMI_HD static void sync() {}
  /// A barrier that tells every member whether any of them passed true.
  [[nodiscard]] MIKAMI_HD static bool any(bool flag) { return flag; }
  /// The number of members before this one that passed true; all of them are added to `total`.
  [[nodiscard]] MIKAMI_HD static int rank(bool flag, int& total) {
    total += flag ? 1 : 0;
    return 0;
  }
  /// Has all members call `visit(lane)` for each member that passed true.
  template <class Visit>
  MIKAMI_HD static void forEachFlagged(bool flag, Visit visit) {
    if (flag) visit(0);
  }
  /// The value that one member passed.
  template <class T>
  [[nodiscard]] MIKAMI_HD static T from(int /*lane*/, T value) {
    return value;
  }
  /// Like `forEachFlagged`, for work that a few lanes can do: `visit(slice, lane)` runs on a slice.
  template <class Visit>
  MIKAMI_HD static void forEachFlaggedInSlices(bool flag, Visit visit) {
    if (flag) visit(SerialTeam{}, 0);
  }
  /// The least number below `count` that passes the test, or else `count`. Members may try later
  /// ones as well.
  template <class Test>
  MIKAMI_HD static int firstWhere(int count, Test test) {
    int k = 0;
    while (k < count && !test(k)) ++k;
    return k;
  }

  // A team divides into groups that run in step: the warps of a block.
  [[nodiscard]] MIKAMI_HD static SerialTeam group() { return {}; }
  [[nodiscard]] MIKAMI_HD static int groupIndex() { return 0; }
  [[nodiscard]] MIKAMI_HD static int groupCount() { return 1; }
};

/// Every `step`-th number from `at` up to `stop`, for a range-based loop.
struct Strided {
  int at;
  int stop;
  int step;

  [[nodiscard]] MIKAMI_HD Strided begin() const { return *this; }
  [[nodiscard]] MIKAMI_HD Strided end() const { return *this; }
  MIKAMI_HD bool operator!=(const Strided& /*end*/) const { return at < stop; }
  MIKAMI_HD void operator++() { at += step; }
  MIKAMI_HD int operator*() const { return at; }
};

/// This member's part of [first, stop).
template <class Team>
MIKAMI_HD Strided share(const Team& team, int first, int stop) {
  return {first + team.lane(), stop, team.size()};
}
template <class Team>
MIKAMI_HD Strided share(const Team& team, int count) {
  return share(team, 0, count);
}

/// This member's group's part of [0, count).
template <class Team>
MIKAMI_HD Strided groupShare(const Team& team, int count) {
  return {team.groupIndex(), count, team.groupCount()};
}

/// Calls `visit(slice, i)` on the numbers below `count` that pass the test, each on a few members.
template <class Team, class Test, class Visit>
MIKAMI_HD void forEachInSlices(const Team& team, int count, Test test, Visit visit) {
  // Neighbouring numbers tend to pass together, so they go to different groups.
  for (int first = team.groupIndex(); first < count; first += team.size()) {
    const int own = first + team.group().lane() * team.groupCount();
    team.group().forEachFlaggedInSlices(own < count && test(own), [&](const auto& slice, int lane) {
      visit(slice, first + lane * team.groupCount());
    });
  }
}

}  // namespace mikami
