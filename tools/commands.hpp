#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tools/cli/backend_chooser.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/design_run.hpp"
#include "tools/generate/generate_design.hpp"

// The subcommands. Each ends the process with its exit code, or throws.

namespace mikami {

struct RouteArguments {
  DesignArguments design;
  std::optional<std::string> layers;  ///< `LOW:HIGH`.
  BackendMode backend = BackendMode::kAuto;
  bool verify = false;
  std::optional<double> timeLimit;  ///< In seconds.
};

struct GenerateArguments {
  GenerateOptions options;
  std::filesystem::path folder;
};

[[noreturn]] void runRoute(const RouteArguments& arguments, Console& console);
[[noreturn]] void runCheck(const DesignArguments& arguments, Console& console);
[[noreturn]] void runGenerate(const GenerateArguments& arguments, Console& console);

}  // namespace mikami
