// The command line. This is the only file that includes CLI11, which is slow to compile.

#include <CLI/CLI.hpp>
#include <csignal>
#include <map>
#include <new>

#include "router/model/errors.hpp"
#include "tools/cli/exit_code.hpp"
#include "tools/commands.hpp"

namespace mikami {
namespace {

/// Above any machine's cores, and below the count at which OpenMP fails to start its threads.
constexpr int32_t kMaxThreads = 1024;

/// A year: longer than any run, and a bound that reads well in a message.
constexpr double kMaxSeconds = 365 * 24 * 3600;

constexpr const char* kHelpFooter = R"(Examples:
  mikami generate --nets 3000 -o example
  mikami route --lef example/tech.lef --lef example/cells.lef --def example/placed.def -o routed.def
  mikami check --lef example/tech.lef --lef example/cells.lef --def routed.def

Input files may be gzipped. An output whose name ends in .gz is gzipped.

Exit codes:
  0  clean
  1  violations or opens remain; the best result is written
  2  bad input or usage
  3  the machine failed (no GPU, no memory, full disk), or --verify found a difference)";

struct Arguments {
  RouteArguments route;
  DesignArguments check;
  GenerateArguments generate;
  Verbosity verbosity = Verbosity::kNormal;
};

/// An unset shell variable must not pass for a file that is not wanted.
template <class Target>
CLI::Option* addPath(CLI::App& command, const std::string& names, Target& target,
                     const std::string& help) {
  const auto refuseEmpty = [](const std::string& path) {
    return std::string(path.empty() ? "the name is empty" : "");
  };
  return command.add_option(names, target, help)->type_name("FILE")->check(refuseEmpty);
}

void addDesignOptions(CLI::App& command, DesignArguments& design, Verbosity& verbosity,
                      const std::string& defHelp) {
  addPath(command, "--lef", design.inputs.lefs, "Technology and cells; repeat, technology first")
      ->required();
  addPath(command, "--def", design.inputs.def, defHelp)->required();
  addPath(command, "--guide", design.inputs.guide, "Route guides in the ISPD format");
  addPath(command, "--report", design.outputs.jsonReport, "Write the summary as JSON");
  addPath(command, "--drc-report", design.outputs.drcReport,
          "Write every violation, in OpenROAD's form");
  command
      .add_option("--threads", design.threads, "CPU threads (default: one for each usable core)")
      ->type_name("N")
      ->check(CLI::Range(1, kMaxThreads).description(""));
  command.add_flag_callback(
      "-q,--quiet", [&verbosity] { verbosity = Verbosity::kQuiet; },
      "Log only warnings and errors");
}

CLI::App* addRoute(CLI::App& app, RouteArguments& route, Verbosity& verbosity) {
  CLI::App* command = app.add_subcommand("route", "Route a placed design");
  addDesignOptions(*command, route.design, verbosity, "The placed design");
  command->add_flag_callback(
      "-v,--verbose", [&verbosity] { verbosity = Verbosity::kVerbose; }, "Log every pass");
  addPath(*command, "-o,--output", route.design.outputs.def, "Write the routed DEF")->required();
  command
      ->add_option_function<std::string>(
          "--layers", [&route](const std::string& range) { route.layers = range; },
          "The layers that may carry wires, by name (default: all, less the lowest if there are "
          "more than three)")
      ->type_name("LOW:HIGH");
  const std::map<std::string, BackendMode> modes = {
      {"auto", BackendMode::kAuto}, {"cuda", BackendMode::kCuda}, {"cpu", BackendMode::kCpu}};
  command
      ->add_option_function<std::string>(
          "--backend", [&route, modes](const std::string& name) { route.backend = modes.at(name); },
          "Where to search; the result is the same (default: auto, the GPU if there is one and "
          "the design repays its start-up)")
      ->type_name("auto|cuda|cpu")
      ->check(CLI::IsMember(modes).description(""));
  command->add_flag("--verify", route.verify,
                    "Repeat every search with the serial Lee router, and fail on a difference");
  command
      ->add_option_function<double>(
          "--time-limit", [&route](double seconds) { route.timeLimit = seconds; },
          "Stop routing then, as Ctrl-C does, and write the best result so far")
      ->type_name("SECONDS")
      ->check(CLI::Range(0.0, kMaxSeconds).description(""));
  return command;
}

CLI::App* addCheck(CLI::App& app, DesignArguments& check, Verbosity& verbosity) {
  CLI::App* command =
      app.add_subcommand("check", "Find opens, shorts and rule violations in a routed design");
  addDesignOptions(*command, check, verbosity, "The routed design");
  return command;
}

void addGenerate(CLI::App& app, GenerateArguments& generate) {
  CLI::App* command =
      app.add_subcommand("generate", "Write a technology, a cell library and a placed design");
  addPath(*command, "-o,--output", generate.folder, "Where tech.lef, cells.lef and placed.def go")
      ->type_name("DIR")
      ->required();
  command->add_option("--nets", generate.options.nets, "The size of the design")
      ->capture_default_str()
      ->check(CLI::Range(kMinGeneratedNets, kMaxGeneratedNets));
  command->add_option("--seed", generate.options.seed, "The same seed gives the same files")
      ->capture_default_str();
}

/// Runs the command, and turns what it throws into a message and an exit code.
template <class Command>
ExitCode explainFailure(Console& console, const Command& command) {
  try {
    command();
  } catch (const InputError& error) {
    console.error(error.what());
    return ExitCode::kBadInput;
  } catch (const MachineError& error) {
    console.error(error.what());
  } catch (const VerifyError& error) {
    console.error(std::string("--verify: ") + error.what());
  } catch (const std::bad_alloc&) {
    console.error("out of memory");
  } catch (const std::exception& error) {
    console.error(std::string("internal error: ") + error.what());
  }
  return ExitCode::kMachineFailed;
}

ExitCode run(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("A detailed router for chips, on the GPU or the CPU.", "mikami");
  app.footer(kHelpFooter);
  app.set_version_flag("--version", "mikami " MIKAMI_VERSION);
  app.require_subcommand(1);
  const CLI::App* route = addRoute(app, arguments.route, arguments.verbosity);
  const CLI::App* check = addCheck(app, arguments.check, arguments.verbosity);
  addGenerate(app, arguments.generate);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? ExitCode::kClean : ExitCode::kBadInput;
  }

  Console console(arguments.verbosity);
  return explainFailure(console, [&] {
    if (route->parsed()) runRoute(arguments.route, console);
    if (check->parsed()) runCheck(arguments.check, console);
    runGenerate(arguments.generate, console);
  });
}

}  // namespace
}  // namespace mikami

// NOLINTNEXTLINE(bugprone-exception-escape): CLI11 throws there only if the options above clash.
int main(int argc, char** argv) {
  // A write past the limit on file size then fails like one to a full disk, and is cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
  mikami::exitAtOnce(mikami::run(argc, argv));
}
