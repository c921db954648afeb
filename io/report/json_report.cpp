#include "io/report/json_report.hpp"

#include <nlohmann/json.hpp>

#include "io/report/diagnosis_text.hpp"

namespace mikami {
namespace {

using Json = nlohmann::ordered_json;

Json lengthByLayer(const Technology& tech, const WiringTotals& wiring) {
  Json lengths = Json::object();
  for (int32_t index = 0; index < tech.layers.count(); ++index) {
    const auto id = static_cast<LayerId>(index);
    if (tech.layers[id].isCut) continue;
    lengths[tech.layers[id].name] = inMicrons(tech, wiring.lengthByLayer[id]);
  }
  return lengths;
}

Json violationsByKind(const Verdict& verdict) {
  Json counts = Json::object();
  for (const auto& [kind, count] : countByKind(verdict.violations)) {
    counts[std::string(kind)] = count;
  }
  return counts;
}

Json antennasOf(const Design& design, const Verdict& verdict) {
  Json antennas = Json::array();
  for (const Antenna& antenna : verdict.antennas) {
    const Instance& instance = design.instances[antenna.gate.instance];
    antennas.push_back({{"net", design.nets[antenna.net].name},
                        {"instance", instance.name},
                        {"pin", design.tech.macros[instance.macro].pins[antenna.gate.pin].name},
                        {"layer", design.tech.layers[antenna.layer].name},
                        {"ratio", antenna.ratio},
                        {"limit", antenna.limit}});
  }
  return antennas;
}

Json contestTermsOf(const Technology& tech, const ContestTerms& terms) {
  Json json;
  if (terms.hasGuides) {
    json["out_of_guide_wire"] = inMicrons(tech, terms.outOfGuideWire);
    json["out_of_guide_vias"] = terms.outOfGuideVias;
  }
  json["off_track_wire"] = inMicrons(tech, terms.offTrackWire);
  json["off_track_vias"] = terms.offTrackVias;
  json["wrong_way_wire"] = inMicrons(tech, terms.wrongWayWire);
  return json;
}

Json cornersOf(const Technology& tech, const Box& box) {
  return {inMicrons(tech, box.xlo), inMicrons(tech, box.ylo), inMicrons(tech, box.xhi),
          inMicrons(tech, box.yhi)};
}

Json blockedPinsOf(const Design& design, const std::vector<BlockedPin>& blockedPins) {
  const Technology& tech = design.tech;
  Json pins = Json::array();
  for (const auto& [pin, kind, blockers] : blockedPins) {
    Json shapes = Json::array();
    for (const Shape& shape : blockers) {
      shapes.push_back({{"owner", describeBlocker(design, shape)},
                        {"layer", tech.layers[shape.layer].name},
                        {"box", cornersOf(tech, shape.box)}});
    }
    pins.push_back({{"pin", pinName(design, pin.instance, pin.item)},
                    {"net", design.nets[NetId{pin.owner}].name},
                    {"violation", nameOf(kind)},
                    {"layer", tech.layers[pin.layer].name},
                    {"box", cornersOf(tech, pin.box)},
                    {"blocked_by", shapes}});
  }
  return pins;
}

Json congestionOf(const Technology& tech, const std::vector<CongestedRegion>& congestion) {
  Json regions = Json::array();
  for (const CongestedRegion& region : congestion) {
    Json layers = Json::array();
    for (const LayerId layer : region.layers) layers.push_back(tech.layers[layer].name);
    regions.push_back({{"box", cornersOf(tech, region.box)},
                       {"layers", layers},
                       {"violations", region.violations}});
  }
  return regions;
}

Json changesOf(const Design& design, const std::vector<NetChange>& changes) {
  Json nets = Json::array();
  for (const NetChange& change : changes) {
    nets.push_back({{"net", design.nets[change.net].name},
                    {"reason", nameOf(change.reason)},
                    {"wirelength_before", inMicrons(design.tech, change.before.length)},
                    {"wirelength_after", inMicrons(design.tech, change.after.length)},
                    {"vias_before", change.before.vias},
                    {"vias_after", change.after.vias}});
  }
  return nets;
}

Json hindrancesOf(const Design& design, const std::vector<Hindrance>& hindrances) {
  Json limits = Json::array();
  for (const auto& [net, kind, owner, place] : hindrances) {
    limits.push_back({{"net", design.nets[net].name},
                      {"limit", nameOf(kind)},
                      {"owner", owner == NetId::kNone ? Json() : Json(design.nets[owner].name)},
                      {"layer", design.tech.layers[place.layer].name},
                      {"box", cornersOf(design.tech, place.box)}});
  }
  return limits;
}

Json secondsByStage(const std::vector<StageTime>& stages) {
  Json seconds = Json::object();
  for (const StageTime& stage : stages) {
    seconds[stage.name] = seconds.value(stage.name, 0.0) + stage.seconds;
  }
  return seconds;
}

}  // namespace

std::string jsonReportText(const Design& design, const RunReport& report) {
  Json json;
  json["design"] = design.name;
  json["clean"] = report.verdict.isClean();
  json["route__net"] = countRoutableNets(design);
  json["route__wirelength"] = inMicrons(design.tech, report.wiring.length);
  json["route__vias"] = report.wiring.vias;
  json["route__drc_errors"] = report.verdict.violations.size();
  json["wirelength_by_layer"] = lengthByLayer(design.tech, report.wiring);
  json["contest_terms"] = contestTermsOf(design.tech, report.terms);
  json["violations_by_type"] = violationsByKind(report.verdict);
  json["unknown_rules"] = report.verdict.unknownRules;
  json["unchecked_rules"] = report.verdict.uncheckedRules;
  json["antennas"] = antennasOf(design, report.verdict);
  if (report.effort) {
    json["blocked_pins"] = blockedPinsOf(design, report.blockedPins);
    json["congested_regions"] = congestionOf(design.tech, report.congestion);
    json["cut_short_by"] = report.cutShortBy ? Json(nameOf(*report.cutShortBy)) : Json();
    json["backend"] = report.effort->backend;
    json["passes"] = report.effort->passes;
    json["searches"] = report.effort->searches;
    json["verified_searches"] = report.effort->verifiedSearches;
    json["peak_device_bytes"] = report.effort->peakDeviceBytes;
  }
  if (report.eco) {
    json["changed_nets"] = changesOf(design, report.eco->changes);
    json["in_the_way"] = hindrancesOf(design, report.eco->hindrances);
  }
  json["threads"] = report.threads;
  json["seconds"] = report.seconds;
  json["seconds_by_stage"] = secondsByStage(report.stages);
  json["checksum"] = report.checksum;
  // Names in LEF and DEF are bytes in any encoding, and JSON takes UTF-8 only.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace mikami
