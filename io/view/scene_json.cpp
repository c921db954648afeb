#include "io/view/scene_json.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "io/view/style.hpp"

namespace mikami::view {
namespace {

using Json = nlohmann::json;

constexpr std::array kFeatureNames{"cell", "dear", "obstruction", "power", "pin",
                                   "wire", "via",  "removed",     "added"};
static_assert(kFeatureNames.size() == indexOf(Feature::kAdded) + 1);

template <class List, class Convert>
Json arrayOf(const List& list, const Convert& convert) {
  Json array = Json::array();
  for (const auto& element : list) array.push_back(std::invoke(convert, element));
  return array;
}

Json featureJson(Feature feature) { return kFeatureNames[indexOf(feature)]; }
Json boxJson(const Box& box) { return {box.xlo, box.ylo, box.xhi, box.yhi}; }
Json shapeJson(const LayerBox& shape) {
  return {shape.box.xlo, shape.box.ylo, shape.box.xhi, shape.box.yhi, shape.layer};
}

Json coatJson(const Coat& coat) {
  return {{"layer", coat.layer},
          {"features", arrayOf(coat.features, featureJson)},
          {"colour", cssColour(coat.colour)},
          {"opacity", coat.opacity},
          {"leastWidth", coat.leastWidth},
          {"leastPixels", coat.leastPixels},
          {"gapPixels", coat.gapPixels}};
}

Json styleJson(const Style& style) {
  return {{"background", cssColour(kBackground)},
          {"die", cssColour(kDieColour)},
          {"marker", cssColour(kMarkerColour)},
          {"added", cssColour(kAddedColour)},
          {"removed", cssColour(kRemovedColour)},
          {"muted", cssColour(kMutedColour)},
          {"layers", arrayOf(style.layerColours, cssColour)},
          {"leastPartPixels", kLeastPartPixels},
          {"mostRings", kMostRings},
          {"coats", arrayOf(style.coats, coatJson)}};
}

Json layerJson(const SceneLayer& layer) {
  return {{"name", layer.name},
          {"isCut", layer.isCut},
          {"pitch", layer.pitch},
          {"wireLength", layer.wireLength}};
}

Json batchJson(const Batch& batch) {
  return {{"feature", featureJson(batch.feature)},
          {"name", batch.name},
          {"parts", arrayOf(batch.parts, shapeJson)},
          {"isStamp", batch.isStamp},
          {"count", batch.items.size()}};
}

Json markerJson(const Marker& marker) {
  return {{"kind", marker.kind},
          {"sources", marker.sources},
          {"layer", marker.layer},
          {"box", boxJson(marker.box)},
          {"nets", marker.nets}};
}

Json changeJson(const NetDifference& change) {
  return {{"net", change.net}, {"added", change.added}, {"removed", change.removed}};
}

Json passJson(const PassCount& pass) { return {{"stage", pass.stage}, {"left", pass.left}}; }

Json sweepJson(const ProbeSweep& sweep) {
  return {{"level", sweep.level}, {"name", sweep.name}, {"lines", arrayOf(sweep.lines, shapeJson)}};
}

Json searchJson(const SearchReplay& search) {
  return {{"stage", search.stage},
          {"pass", search.pass},
          {"window", boxJson(search.window)},
          {"cells", search.cells},
          {"source", arrayOf(search.source, shapeJson)},
          {"target", arrayOf(search.target, shapeJson)},
          {"sweeps", arrayOf(search.sweeps, sweepJson)},
          {"isAbridged", search.isAbridged},
          {"crossing", search.crossing ? shapeJson(*search.crossing) : Json()},
          {"path", arrayOf(search.path, shapeJson)}};
}

Json replayJson(const NetReplay& replay) {
  return {{"net", replay.net},
          {"searchCount", replay.searchCount},
          {"searches", arrayOf(replay.searches, searchJson)}};
}

}  // namespace

std::string sceneJson(const Scene& scene) {
  Json json{{"title", scene.title},
            {"verdict", scene.verdict},
            {"isClean", scene.isClean},
            {"isGrid", scene.isGrid},
            {"unit", scene.unit},
            {"die", boxJson(scene.die)},
            {"dieCutouts", arrayOf(scene.dieCutouts, boxJson)},
            {"frame", boxJson(scene.frame)},
            {"style", styleJson(styleOf(scene))},
            {"layers", arrayOf(scene.layers, layerJson)},
            {"netNames", arrayOf(scene.nets, &SceneNet::name)},
            {"netPins", arrayOf(scene.nets, &SceneNet::pins)},
            {"netLengths", arrayOf(scene.nets, &SceneNet::wireLength)},
            {"netVias", arrayOf(scene.nets, &SceneNet::vias)},
            {"cellNames", arrayOf(scene.cellNames, std::identity{})},
            {"batches", arrayOf(scene.batches, batchJson)},
            {"markers", arrayOf(scene.markers, markerJson)},
            {"passes", arrayOf(scene.passes, passJson)}};
  if (scene.changes) json["changes"] = arrayOf(*scene.changes, changeJson);
  if (scene.replay) json["replay"] = replayJson(*scene.replay);
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace mikami::view
