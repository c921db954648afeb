// Prints all that the readers make of a design, for compare_with_klayout.py: dump_shapes LEF... DEF

#include <cstdio>

#include "io/design_files.hpp"
#include "router/model/errors.hpp"
#include "router/model/shapes.hpp"

int main(int argc, char** argv) try {
  using namespace mikami;
  if (argc < 3) throw InputError("usage: dump_shapes LEF... DEF");
  const Design design = readDesign({{argv + 1, argv + argc - 1}, argv[argc - 1], {}}).design;
  std::printf("%d", design.tech.unitsPerMicron);
  for (const Layer& layer : design.tech.layers) std::printf(" %s", layer.name.c_str());
  for (const Shape& shape : flatten(design)) {
    const Box& box = shape.box;
    std::printf("\n%d %d %d %d %d", indexOf(shape.layer), box.xlo, box.ylo, box.xhi, box.yhi);
  }
} catch (const mikami::InputError& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
