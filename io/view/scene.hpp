#pragma once

#include <optional>
#include <string>
#include <vector>

#include "router/model/technology.hpp"
#include "router/negotiate/replay.hpp"

// What a picture shows, in the one form that the page and the stills are drawn from.

namespace mikami::view {

/// What a shape is. The page can hide each.
enum class Feature : uint8_t {
  kCell,
  kDearCell,  ///< Of a grid benchmark.
  kObstruction,
  kPower,
  kPin,
  kWire,
  kVia,
  kRemoved,
  kAdded,
};

/// The centre line of a wire, the origin of a via or cell, or a plain rectangle.
struct Item {
  Box box;
  NetId net = NetId::kNone;
  InstanceId cell = InstanceId::kNone;
};

/// Things that look alike: the wires of one width, the copies of a via, one pin of one macro.
/// Every item is drawn once for each part, so a cell's or a via's shapes are stored only once.
struct Batch {
  Feature feature = Feature::kWire;
  std::string name;             ///< Of the via, macro or pin.
  std::vector<LayerBox> parts;  ///< What to add to each side of an item.
  /// Its items are points, so its parts are whole shapes. The finest are left out from afar.
  bool isStamp = false;
  std::vector<Item> items;
};

inline Box shapeOf(const Item& item, const LayerBox& part) {
  return {item.box.xlo + part.box.xlo, item.box.ylo + part.box.ylo, item.box.xhi + part.box.xhi,
          item.box.yhi + part.box.yhi};
}

struct SceneLayer {
  std::string name;
  bool isCut = false;
  Coord pitch = 0;
  int64_t wireLength = 0;
};

struct SceneNet {
  std::string name;
  int64_t pins = 0;
  int64_t wireLength = 0;
  int64_t vias = 0;
};

/// How one net differs from the base design. Lengths are of centre lines.
struct NetDifference {
  NetId net = NetId::kNone;
  int64_t added = 0;
  int64_t removed = 0;
};

struct Marker {
  std::string kind;
  std::string sources;
  LayerId layer = LayerId::kNone;
  Box box;
  std::vector<NetId> nets;
};

/// What the router reported after a pass; see `Progress`.
struct PassCount {
  std::string stage;
  int64_t left = 0;
};

struct Scene {
  std::string title;
  std::string verdict;  ///< Of the whole design, however much of it is shown.
  bool isClean = false;
  bool isGrid = false;  ///< The unit of length is a grid's cell, and not a micron.
  int32_t unit = 1;     ///< In coordinates.
  Box die;
  std::vector<Box> dieCutouts;
  Box frame;  ///< Nothing is drawn outside it.
  IdVector<LayerId, SceneLayer> layers;
  IdVector<NetId, SceneNet> nets;
  IdVector<InstanceId, std::string> cellNames;
  std::vector<Batch> batches;
  std::vector<Marker> markers;
  std::optional<std::vector<NetDifference>> changes;  ///< Absent without a base design.
  std::vector<PassCount> passes;
  std::optional<NetReplay> replay;
};

}  // namespace mikami::view
