#include "tests/support/routed_design.hpp"

#include "router/backend/cpu_backend.hpp"
#include "router/flow/route_design.hpp"
#include "tools/generate/generate_design.hpp"

namespace mikami {

LoadedDesign parseInGeneratedTechnology(std::string def) {
  const GeneratedDesign files = generateDesign({.nets = kMinGeneratedNets});
  return parseDesign({{"tech.lef", files.techLef}, {"cells.lef", files.cellsLef}},
                     {"def", std::move(def)});
}

LoadedDesign routedGeneratedDesign(int32_t nets) {
  const LoadedDesign placed = parseInGeneratedTechnology(generateDesign({.nets = nets}).def);
  const std::unique_ptr<Backend> cpu = makeCpuBackend();
  const RouteResult result = routeDesign(placed.design, {}, [&cpu]() -> Backend& { return *cpu; });
  return parseInGeneratedTechnology(routedDefText(placed, result.routing));
}

}  // namespace mikami
