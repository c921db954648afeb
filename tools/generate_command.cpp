#include <fmt/format.h>

#include "tools/cli/exit_code.hpp"
#include "tools/commands.hpp"

namespace mikami {

void runGenerate(const GenerateArguments& arguments, Console& console) {
  const DesignPaths paths = writeGeneratedDesign(arguments.options, arguments.folder);
  for (const std::filesystem::path& lef : paths.lefs) console.info("wrote " + lef.string());
  console.info(fmt::format("wrote {} with {} nets", paths.def.string(), arguments.options.nets));
  exitAtOnce(ExitCode::kClean);
}

}  // namespace mikami
