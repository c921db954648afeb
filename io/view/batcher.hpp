#pragma once

#include <array>
#include <map>
#include <vector>

#include "io/view/scene.hpp"
#include "router/model/design.hpp"

namespace mikami::view {

/// Sorts shapes into batches.
class Batcher {
 public:
  /// New batches go after those that the scene has.
  explicit Batcher(Scene& scene) : batches_(scene.batches) {}

  void addBox(Feature feature, const LayerBox& shape, NetId net, const std::string& name = "");
  void addWire(Feature feature, const Wire& wire, NetId net);
  void addVia(Feature feature, const Technology& tech, const PlacedVia& via, NetId net);
  /// The outline, the obstructions and the pins. `netOfPin` has an entry for each pin of the macro.
  void addInstance(const Design& design, InstanceId id, const std::vector<NetId>& netOfPin);

 private:
  using Key = std::array<int32_t, 6>;

  /// The index of the key's batch. `make` appends it if it is the first of its kind.
  template <class Index, class Make>
  size_t indexIn(Index& index, const typename Index::key_type& key, const Make& make);
  void openMacro(const Macro& macro, Orientation orientation);
  void openStamp(Feature feature, const std::string& name, std::vector<LayerBox> parts);

  std::vector<Batch>& batches_;
  std::map<std::tuple<Feature, LayerId, std::string>, size_t> boxes_;
  std::map<Key, size_t> wires_;
  std::map<std::tuple<Feature, ViaId, Orientation>, size_t> vias_;
  std::map<std::pair<MacroId, Orientation>, size_t> macros_;  ///< The first of its batches.
};

}  // namespace mikami::view
