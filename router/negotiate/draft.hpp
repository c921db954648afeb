#pragma once

#include "router/negotiate/tree.hpp"

namespace mikami {

/// Edits a task's copy of its net's tree. The whole team calls the members that take one, and
/// they end with a barrier; its leader alone calls the others.
class Draft {
 public:
  MIKAMI_HD explicit Draft(Task& task) : task_(task), nodes_(task.nodes) {}

  MIKAMI_HD DraftNode& operator[](int i) const { return nodes_[i]; }
  [[nodiscard]] MIKAMI_HD const DraftNode* nodes() const { return nodes_; }
  [[nodiscard]] MIKAMI_HD int size() const { return task_.nodeCount; }
  [[nodiscard]] MIKAMI_HD Part partOf(int i) const { return static_cast<Part>(nodes_[i].part); }

  /// True if the node has figures that the stored tree lacks.
  [[nodiscard]] MIKAMI_HD bool isNew(int i) const {
    return !nodes_[i].isRemoved && nodes_[i].origin == kNoIndex;
  }
  /// True if the net's stored tree has figures at this place that the draft lacks.
  [[nodiscard]] MIKAMI_HD bool replaces(const NetState& net, int i) const {
    return i < net.nodeCount && (nodes_[i].isRemoved || isNew(i));
  }

  /// True if the route just passes through the node.
  [[nodiscard]] MIKAMI_HD bool isPassage(int i) const {
    return nodes_[i].isCell() && nodes_[i].children == 1 && nodes_[i].parent != kNoIndex;
  }

  template <class Team>
  MIKAMI_HD void copyFrom(const Team& team, const Node* tree) const {
    for (const int i : share(team, size())) nodes_[i] = DraftNode{tree[i], i};
    team.sync();
    countChildren(team);
  }

  template <class Team>
  MIKAMI_HD void countChildren(const Team& team) const {
    for (const int i : share(team, size())) nodes_[i].children = 0;
    team.sync();
    for (const int i : share(team, size())) {
      if (nodes_[i].isRemoved || nodes_[i].parent == kNoIndex) continue;
      DraftNode& parent = nodes_[nodes_[i].parent];
      if (Team::Shared::add(parent.children, 1) == 0) parent.child = i;
    }
    team.sync();
  }

  /// Tells every node which of the two roots it hangs from; theirs must be set.
  template <class Team>
  MIKAMI_HD void labelParts(const Team& team) const {
    for (const int i : share(team, size())) {
      if (nodes_[i].isRemoved) continue;
      // Members that meet on the way up write the same answer.
      int known = i;
      while (partOf(known) == Part::kUnknown) known = nodes_[known].parent;
      for (int k = i; partOf(k) == Part::kUnknown; k = nodes_[k].parent) {
        nodes_[k].part = nodes_[known].part;
      }
    }
    team.sync();
  }

  /// Writes a new node, without counting it.
  MIKAMI_HD void put(int i, const Node& node) const {
    nodes_[i] = DraftNode{node};
    nodes_[i].touched = 1;
  }

  [[nodiscard]] MIKAMI_HD int add(const Node& node) const {
    put(task_.nodeCount, node);
    return task_.nodeCount++;
  }

  /// Gives a node another edge.
  MIKAMI_HD void hang(int i, int parent, int access, uint8_t sweeps) const {
    DraftNode& node = nodes_[i];
    if (node.parent != kNoIndex) nodes_[node.parent].touched = 1;
    if (parent != kNoIndex) nodes_[parent].touched = 1;
    node.parent = parent;
    node.access = access;
    node.sweeps = sweeps;
    node.origin = kNoIndex;
    node.touched = 1;
  }

  /// Puts a new node on the wire from `i` to its parent.
  [[nodiscard]] MIKAMI_HD int split(int i, Point at) const {
    const DraftNode& lower = nodes_[i];
    const int middle = add({.at = at, .parent = lower.parent, .layer = lower.layer});
    nodes_[middle].sweeps = lower.sweeps;
    nodes_[middle].children = 1;
    nodes_[middle].child = i;
    nodes_[middle].part = lower.part;
    nodes_[lower.parent].child = middle;
    hang(i, middle, kNoIndex, lower.sweeps);
    return middle;
  }

  /// Hangs the loose part from `parent` by its node `i`, which turns the edges above `i` around.
  MIKAMI_HD void graft(int i, int parent, int access, uint8_t sweeps) const {
    while (i != kNoIndex) {
      const Node before = nodes_[i];
      hang(i, parent, access, sweeps);
      parent = i;
      access = before.access;
      sweeps = before.sweeps;
      i = before.parent;
    }
  }

  /// Removes the dangling wire that ends at `i`, if there is one, back to `keep` at most.
  MIKAMI_HD void prune(int i, int keep) const {
    while (i != keep && !nodes_[i].isRemoved && nodes_[i].isCell() && nodes_[i].children == 0) {
      nodes_[i].isRemoved = true;
      i = nodes_[i].parent;
      --nodes_[i].children;
      nodes_[i].touched = 1;
    }
  }

  /// Removes the nodes in the middle of straight wires.
  template <class Team>
  MIKAMI_HD void straighten(const Team& team) const {
    countChildren(team);
    for (const int i : share(team, size())) {
      DraftNode& node = nodes_[i];
      if (node.isRemoved || !isPassage(i) || !isWire(nodes_, i) || !isWire(nodes_, node.child)) {
        continue;
      }
      node.isRemoved = boxOf(nodes_[node.parent].at, nodes_[node.child].at).width() == 0;
    }
    team.sync();
    for (const int i : share(team, size())) {
      DraftNode& node = nodes_[i];
      while (!node.isRemoved && node.parent != kNoIndex && nodes_[node.parent].isRemoved) {
        const DraftNode& skipped = nodes_[node.parent];
        hang(i, skipped.parent, kNoIndex, std::max(node.sweeps, skipped.sweeps));
      }
    }
    team.sync();
  }

 private:
  Task& task_;
  DraftNode* nodes_;
};

/// Finds the node with the least `score(i)`, below 2^32; ties go to the first. Nodes that score
/// `kNoScore` are left out, and the result is `kNoIndex` if all do.
inline constexpr uint32_t kNoScore = ~0U;
template <class Team, class Score>
MIKAMI_HD int bestNode(const Team& team, Task& task, Score score) {
  constexpr uint64_t kNone = ~uint64_t{0};
  if (team.leads()) task.choice = kNone;
  team.sync();
  uint64_t best = kNone;
  for (const int i : share(team, task.nodeCount)) {
    const uint32_t value = task.nodes[i].isRemoved ? kNoScore : score(i);
    if (value != kNoScore) best = std::min(best, (uint64_t{value} << 32U) | uint32_t(i));
  }
  if (best != kNone) Team::Shared::min(task.choice, best);
  team.sync();
  const auto node = static_cast<int32_t>(task.choice);
  team.sync();
  return node;
}

}  // namespace mikami
