#include "io/def/wires_only.hpp"
#include "router/model/shapes.hpp"
#include "tests/fuzz/fuzz.hpp"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace mikami;
  return fuzz(data, size, [](const NamedText& def) {
    const LoadedDesign loaded = parseDesign({smallLef()}, def);
    flatten(loaded.design);
    if (routedDefText(loaded, Routing(loaded.design.nets.size())) != def.text) std::abort();
    wiresOnlyDef(def.text, def.text);
  });
}
