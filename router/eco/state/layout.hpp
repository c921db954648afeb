#pragma once

#include <functional>
#include <vector>

#include "router/eco/state/halos.hpp"
#include "router/eco/state/tile_index.hpp"
#include "router/model/shapes.hpp"

namespace mikami {

/// A design that is edited in place. It finds what lies near a place, and can take back any edit.
class Layout {
 public:
  /// What may have some boxes within its halo, by index into the design or into `specialItems()`.
  struct Nearby {
    std::vector<int32_t> instances;
    std::vector<int32_t> ioPins;
    std::vector<int32_t> blockages;
    std::vector<int32_t> specialItems;
    std::vector<int32_t> nets;  ///< By their wiring in `NETS`.
  };

  /// A wire, patch or via of special wiring. A via stays whole, since it may have thousands of
  /// cuts.
  struct SpecialItem {
    NetId net = NetId::kNone;
    int32_t via = -1;  ///< Into that wiring's vias.
    LayerBox shape;    ///< For a via, around all of it and on no layer.
  };

  /// Adds a macro without a name or shapes to the technology, for instances that are removed.
  explicit Layout(Design design);
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;
  ~Layout() = default;

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] const Halos& halos() const { return halos_; }
  [[nodiscard]] MacroId vacantMacro() const { return MacroId{design_.tech.macros.count() - 1}; }
  [[nodiscard]] const std::vector<SpecialItem>& specialItems() const { return specialItems_; }
  /// The hull of the instance's shapes on each layer that has any.
  [[nodiscard]] std::vector<LayerBox> extentsOf(InstanceId id) const;
  /// Around the halos of a routed via's shapes.
  [[nodiscard]] Box reachOf(const PlacedVia& via) const {
    return moved(oriented(viaReaches_[via.via], via.orientation), via.at);
  }
  [[nodiscard]] NetId ownerOf(PinRef pin) const;
  [[nodiscard]] Nearby near(const std::vector<Box>& boxes) const;

  /// Adds a vacant instance.
  InstanceId addInstance(const std::string& name);
  /// An instance that changes its macro must have no pin on a net.
  void place(InstanceId id, MacroId macro, Point at, Orientation orientation);
  NetId addNet(const std::string& name);
  /// The pin must be on no net.
  void attach(PinRef pin, NetId net, bool isSpecial);
  /// Returns true if it was one of its net's special pins.
  bool detach(PinRef pin);
  void setWiring(NetId net, Wiring wiring);
  void addBlockage(const Obstruction& blockage);

  /// The state now, for `rollBack`.
  [[nodiscard]] size_t mark() const { return journal_.size(); }
  void rollBack(size_t mark);
  /// Makes the state now mark 0.
  void commit() { journal_.clear(); }

 private:
  NetId& owner(PinRef pin);
  void indexInstance(InstanceId id);
  void indexWiring(NetId net);
  void indexSpecialWiring(NetId net);
  void indexBlockage(int32_t index);

  Design design_;
  Halos halos_{design_};
  IdVector<MacroId, std::vector<LayerBox>> macroExtents_;
  IdVector<ViaId, Box> viaExtents_;
  IdVector<ViaId, Box> viaReaches_;
  IdVector<InstanceId, std::vector<NetId>> owners_;
  std::vector<SpecialItem> specialItems_;
  TileIndex instanceIndex_;
  TileIndex ioPinIndex_ = instanceIndex_;
  TileIndex blockageIndex_ = instanceIndex_;
  TileIndex specialIndex_ = instanceIndex_;
  TileIndex wiringIndex_ = instanceIndex_;
  std::vector<std::function<void()>> journal_;  ///< Each takes back one edit.
};

}  // namespace mikami
