#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "router/eco/change.hpp"
#include "router/eco/wires/limits.hpp"
#include "router/flow/route_design.hpp"

namespace mikami {

struct EcoOptions {
  RouteOptions route{};
  EcoLimits limits{};
};

struct EcoResult : RouteEffort {
  bool isClean = false;            ///< By the exact checker, for the whole design.
  std::vector<NetChange> changes;  ///< Since the last commit, in the order of the nets.
};

/// Keeps a routed design in memory, for many small changes. Edit it, reroute, and then commit or
/// undo. The time of each step follows the change, and not the design.
///
/// Lengths are in the design's units, and indices stay valid until the edit that made them is
/// undone. An edit that makes no sense throws `InputError`, and changes nothing. One thread at a
/// time may use a session; it works on all OpenMP threads.
class EcoSession {
 public:
  /// Checks the whole design once. The first `reroute` also mends what that finds.
  explicit EcoSession(Design design, EcoOptions options = {});
  EcoSession(EcoSession&&) noexcept;
  EcoSession& operator=(EcoSession&&) noexcept;
  ~EcoSession();

  /// A cell that was removed is still listed, with a macro that has no name and no shapes.
  [[nodiscard]] const Design& design() const;

  // By name, as the files spell it.
  [[nodiscard]] MacroId macro(std::string_view name) const;
  [[nodiscard]] InstanceId cell(std::string_view name) const;
  [[nodiscard]] NetId net(std::string_view name) const;
  [[nodiscard]] PinRef pin(InstanceId cell, std::string_view name) const;
  /// `NetId::kNone` for a pin on no net.
  [[nodiscard]] NetId netOf(PinRef pin) const;

  /// `at` is the lower left corner, as in DEF.
  void moveCell(InstanceId cell, Point at, Orientation orientation);
  /// Its supply pins join the nets that pins of their names are on.
  InstanceId addCell(const std::string& name, MacroId macro, Point at, Orientation orientation);
  /// Pins keep their nets by name, so the macro must have all signal pins that are connected.
  void resizeCell(InstanceId cell, MacroId macro);
  void removeCell(InstanceId cell);
  NetId addNet(const std::string& name);
  /// Takes the pin off the net that it is on, if any.
  void connect(PinRef pin, NetId net);
  void disconnect(PinRef pin);
  void addBlockage(LayerId layer, const Box& box);
  /// Has the next `reroute` route the net anew.
  void ripUp(NetId net);

  /// Mends what the edits broke, on the CPU unless a back end is given, and checks the result. If
  /// it throws, as when the back end fails, only `undo` makes the session usable again.
  EcoResult reroute(Backend* backend = nullptr);

  /// As of the last `reroute`, or of loading.
  [[nodiscard]] const Verdict& verdict() const;
  /// The limits that keep that verdict from being clean.
  [[nodiscard]] std::vector<Hindrance> hindrances() const;

  /// Makes the state now the one that `undo` returns to.
  void commit();
  /// Takes back all edits and reroutes since the last commit.
  void undo();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace mikami
