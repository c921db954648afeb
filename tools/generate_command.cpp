#include <fmt/format.h>

#include "tools/commands.hpp"
#include "tools/generate/generate_design.hpp"

namespace mikami {
namespace {

struct GenerateArguments {
  GenerateOptions options;
  std::filesystem::path folder;
};

void runGenerate(const GenerateArguments& arguments, Console& console) {
  const DesignPaths paths = writeGeneratedDesign(arguments.options, arguments.folder);
  for (const std::filesystem::path& lef : paths.lefs) console.info("wrote " + lef.string());
  console.info(fmt::format("wrote {} with {} nets", paths.def.string(), arguments.options.nets));
}

}  // namespace

void addGenerateCommand(CommandLine& commandLine) {
  Command& command =
      commandLine.add("generate", "Write a technology, a cell library and a placed design");
  GenerateArguments& generate = command.runs(runGenerate);
  GenerateOptions& options = generate.options;
  command.path("-o,--output", generate.folder, "Where tech.lef, cells.lef and placed.def go")
      .valueName("DIR")
      .required();
  command.number<int32_t>("--nets", options.nets, {kMinGeneratedNets, kMaxGeneratedNets},
                          fmt::format("The size of the design (default: {})", options.nets));
  command.number<uint64_t>(
      "--seed", options.seed, {},
      fmt::format("The same seed gives the same files (default: {})", options.seed));
}

}  // namespace mikami
