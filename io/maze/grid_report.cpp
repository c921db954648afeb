#include "io/maze/grid_report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "io/report/summary.hpp"

namespace mikami {

std::string gridSummaryText(const GridBenchmark& benchmark, const GridVerdict& verdict,
                            const RunReport& run) {
  constexpr size_t kListed = 10;  // The JSON report has all.
  std::string text;
  for (size_t i = 0; i < std::min(verdict.violations.size(), kListed); ++i) {
    const auto& [fault, at, net, other] = verdict.violations[i];
    text += fmt::format("{} of net {}", nameOf(fault), benchmark.nets[net].id);
    if (other >= 0) text += fmt::format(" with net {}", benchmark.nets[other].id);
    text += fmt::format(" at {} {} {}\n", at.layer + 1, at.x, at.y);
  }
  const auto row = [&text](std::string_view label, const auto& value) {
    text += summaryRow(label, fmt::to_string(value));
  };
  row("grid", fmt::format("{} by {}", benchmark.width, benchmark.height));
  row("nets routed", fmt::format("{} of {}", verdict.routedNets, benchmark.nets.size()));
  row("cells", verdict.cells);
  row("bends", verdict.bends);
  row("vias", verdict.vias);
  row("cost", verdict.cost);
  text += runRows(run);
  row("violations", verdict.violations.size());
  row("verdict", verdict.isClean() ? "clean" : "NOT CLEAN");
  return text;
}

std::string gridJsonText(const GridBenchmark& benchmark, const GridVerdict& verdict,
                         const RunReport& run) {
  using Json = nlohmann::ordered_json;
  Json json{{"clean", verdict.isClean()},
            {"nets", benchmark.nets.size()},
            {"routed_nets", verdict.routedNets},
            {"cells", verdict.cells},
            {"bends", verdict.bends},
            {"vias", verdict.vias},
            {"cost", verdict.cost},
            {"violations", Json::array()},
            {"threads", run.threads},
            {"seconds", run.seconds},
            {"checksum", run.checksum}};
  for (const auto& [fault, at, net, other] : verdict.violations) {
    json["violations"].push_back(
        {{"type", nameOf(fault)},
         {"net", benchmark.nets[net].id},
         {"other_net", other < 0 ? Json() : Json(benchmark.nets[other].id)},
         {"cell", {at.layer + 1, at.x, at.y}}});
  }
  for (const StageTime& stage : run.stages) json["seconds_by_stage"][stage.name] = stage.seconds;
  if (run.effort) {
    json["backend"] = run.effort->backend;
    json["passes"] = run.effort->passes;
    json["searches"] = run.effort->searches;
    json["verified_searches"] = run.effort->verifiedSearches;
    json["cut_short_by"] = run.cutShortBy ? Json(nameOf(*run.cutShortBy)) : Json();
  }
  return json.dump(2) + "\n";
}

}  // namespace mikami
