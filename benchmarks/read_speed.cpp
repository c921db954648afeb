// How fast one core reads a design: read_speed TECH.lef [CELLS.lef ...] DESIGN.def

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <ctime>

#include "io/design_files.hpp"
#include "io/text/files.hpp"

namespace mikami {
namespace {

constexpr int kRepeats = 7;
constexpr double kBytesPerMegabyte = 1e6;

/// From the files to the model, in processor time, which other work on the machine disturbs least.
double secondsToRead(const DesignPaths& paths) {
  const std::clock_t start = std::clock();
  const LoadedDesign loaded = readDesign(paths);
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

void measure(const DesignPaths& paths) {
  omp_set_num_threads(1);
  std::vector<double> seconds(kRepeats);
  std::ranges::generate(seconds, [&] { return secondsToRead(paths); });
  std::ranges::sort(seconds);
  const double megabytes = static_cast<double>(readFile(paths.def).size()) / kBytesPerMegabyte;
  fmt::print("{:.1f} MB of DEF, with its LEFs: {:.0f} MB/s (median of {}; {:.0f} to {:.0f})\n",
             megabytes, megabytes / seconds[kRepeats / 2], kRepeats, megabytes / seconds.back(),
             megabytes / seconds.front());
}

}  // namespace
}  // namespace mikami

int main(int argc, char** argv) try {
  if (argc < 3) throw std::invalid_argument("usage: read_speed LEF... DEF");
  mikami::measure({{argv + 1, argv + argc - 1}, argv[argc - 1], {}});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
