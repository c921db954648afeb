#pragma once

#include <set>
#include <vector>

#include "router/eco/session.hpp"
#include "tools/generate/random.hpp"
#include "tools/generate/rows.hpp"

namespace mikami::generate {

enum class ChangeKind : uint8_t { kMove, kResize, kBuffer, kSwap, kUnroute, kBlockage };

/// Changes a routed design as a flow does, with every cell on a legal place. The same seed gives
/// the same changes. The session must not be undone while this lives.
class SeededChanges {
 public:
  SeededChanges(EcoSession& session, uint64_t seed);

  /// Throws `InputError` if the design has no room for one.
  void make(ChangeKind kind);
  /// Makes one blockage, and then the other kinds in turn, until so many nets are touched.
  void touch(size_t nets);

  /// The nets on the cells that changed, under the blockages, or unrouted.
  [[nodiscard]] const std::set<NetId>& touched() const { return touched_; }
  /// The design as a flow would hand it over: with its old wires, but for the unrouted nets.
  [[nodiscard]] Design changedDesign() const;

 private:
  [[nodiscard]] bool tryMove(InstanceId cell);
  [[nodiscard]] bool tryResize(InstanceId cell);
  [[nodiscard]] bool tryBuffer(InstanceId cell);
  [[nodiscard]] bool trySwap(InstanceId cell);
  [[nodiscard]] bool tryUnroute(InstanceId cell);
  [[nodiscard]] bool tryBlockage(InstanceId cell);
  [[nodiscard]] bool tryPlace(InstanceId cell, MacroId macro, Point near);
  [[nodiscard]] const Macro& macroOf(InstanceId cell) const;
  [[nodiscard]] std::vector<NetId> signalsOf(InstanceId cell) const;
  void clear(const Gap& gap);
  void noteCell(InstanceId cell);

  template <class T>
  T anyOf(const std::vector<T>& items) {
    return items[random_.between(0, static_cast<int32_t>(items.size()) - 1)];
  }

  EcoSession& session_;
  const Design& design_;
  Random random_;
  Rows rows_;
  std::vector<InstanceId> cells_;  ///< In rows, with signal pins.
  std::vector<MacroId> macros_;    ///< Of those.
  std::set<NetId> touched_;
  std::vector<NetId> unrouted_;
};

}  // namespace mikami::generate
