#include "tests/fuzz/fuzz.hpp"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace mikami;
  return fuzz(data, size,
              [](const NamedText& guide) { parseDesign({smallLef()}, smallDef(), guide); });
}
