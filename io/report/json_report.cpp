#include "io/report/json_report.hpp"

#include <nlohmann/json.hpp>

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
  json["violations_by_type"] = violationsByKind(report.verdict);
  json["unknown_rules"] = report.verdict.unknownRules;
  json["unchecked_rules"] = report.verdict.uncheckedRules;
  json["antennas"] = antennasOf(design, report.verdict);
  if (report.effort) {
    json["backend"] = report.effort->backend;
    json["passes"] = report.effort->passes;
    json["searches"] = report.effort->searches;
    json["verified_searches"] = report.effort->verifiedSearches;
  }
  json["threads"] = report.threads;
  json["seconds"] = report.seconds;
  json["seconds_by_stage"] = secondsByStage(report.stages);
  json["checksum"] = report.checksum;
  // Names in LEF and DEF are bytes in any encoding, and JSON takes UTF-8 only.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace mikami
