#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "router/eco/state/layout.hpp"

namespace mikami {

/// What edits have done since the last check.
struct Damage {
  std::vector<LayerBox> places;
  std::vector<NetId> nets;  ///< Whose pins changed.
};

/// The edits of `EcoSession` to cells and pins: it refuses those that make no sense, makes the
/// others, and notes their damage.
class Editor {
 public:
  Editor(Layout& layout, Damage& damage);

  [[nodiscard]] MacroId macro(std::string_view name) const;
  [[nodiscard]] InstanceId cell(std::string_view name) const;
  [[nodiscard]] NetId net(std::string_view name) const;
  [[nodiscard]] PinRef pin(InstanceId cell, std::string_view name) const;

  // Each throws `InputError` if the design has no such thing.
  void require(MacroId macro) const;
  void require(InstanceId cell) const;
  void require(NetId net) const;
  void require(PinRef pin) const;
  void require(LayerId layer) const;

  void moveCell(InstanceId cell, Point at, Orientation orientation);
  InstanceId addCell(const std::string& name, MacroId macro, Point at, Orientation orientation);
  void resizeCell(InstanceId cell, MacroId macro);
  void removeCell(InstanceId cell);
  NetId addNet(const std::string& name);
  /// `net` may be none.
  void setNet(PinRef pin, NetId net);
  void addBlockage(LayerId layer, const Box& box);

 private:
  /// Never forgets a name, so that an undo need not touch it; the design has the last word.
  using Names = std::unordered_multimap<std::string, int32_t>;

  [[nodiscard]] InstanceId findCell(const std::string& name) const;
  [[nodiscard]] NetId findNet(const std::string& name) const;
  void requirePlace(Point at) const;
  void noteCell(InstanceId cell);
  void replace(InstanceId cell, MacroId macro, Point at, Orientation orientation);

  Layout& layout_;
  const Design& design_;
  const Halos& halos_;
  Damage& damage_;
  Names cells_;
  Names nets_;
  std::unordered_map<std::string, NetId> supplies_;  ///< By the name of a supply pin.
};

}  // namespace mikami
