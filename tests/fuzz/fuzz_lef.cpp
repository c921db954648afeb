#include "router/model/shapes.hpp"
#include "tests/fuzz/fuzz.hpp"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace mikami;
  return fuzz(data, size, [](const NamedText& lef) {
    // The seeds' macro is placed, so that its shapes are drawn too.
    const NamedText def{"small.def",
                        "UNITS DISTANCE MICRONS 1000 ; DIEAREA ( 0 0 ) ( 9000 9000 ) ;"
                        "COMPONENTS 1 ; - u INV + PLACED ( 90 90 ) FE ; END COMPONENTS END DESIGN"};
    flatten(parseDesign({lef}, def).design);
  });
}
