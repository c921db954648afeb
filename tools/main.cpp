#include <csignal>

#include "tools/cli/contest_arguments.hpp"
#include "tools/commands.hpp"

namespace mikami {
namespace {

constexpr const char* kHelpFooter = R"(Examples:
  mikami generate --nets 3000 -o example
  mikami route --lef example/tech.lef --lef example/cells.lef --def example/placed.def -o routed.def
  mikami check --lef example/tech.lef --lef example/cells.lef --def routed.def
  mikami view --lef example/tech.lef --lef example/cells.lef --def routed.def -o routed.html

The command line of the ISPD contests works too:
  mikami -lef F -def F -guide F -threads N -tat SECONDS -output F

Input files may be gzipped. An output whose name ends in .gz is gzipped.

Exit codes:
  0  clean
  1  violations or opens remain; the best result is written
  2  bad input or usage
  3  the machine failed (no GPU, no memory, full disk), or --verify found a difference)";

ExitCode run(std::vector<std::string> words) {
  CommandLine commandLine("A detailed router for chips, on the GPU or the CPU.",
                          "mikami " MIKAMI_VERSION, kHelpFooter);
  addRouteCommand(commandLine);
  addEcoCommand(commandLine);
  addCheckCommand(commandLine);
  addViewCommand(commandLine);
  addProfileCommand(commandLine);
  addGenerateCommand(commandLine);
  return commandLine.run(fromContestArguments(std::move(words)));
}

}  // namespace
}  // namespace mikami

int main(int argc, char** argv) {
  // A write past the limit on file size then fails like one to a full disk, and is cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
  mikami::exitAtOnce(mikami::run({argv + 1, argv + argc}));
}
