#include "tests/e2e/command_fixture.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include "io/text/files.hpp"
#include "tools/generate/generate_design.hpp"

namespace mikami {
namespace {

constexpr int32_t kSmallDesignNets = 100;
constexpr const char* kLefArguments = "--lef tech.lef --lef cells.lef";

constexpr std::string_view kCrossing = R"(VERSION 5.8 ;
DESIGN crossing ;
UNITS DISTANCE MICRONS 1000 ;
DIEAREA ( 0 0 ) ( 6000 6000 ) ;
PINS 4 ;
- a1 + NET a + LAYER M3 ( -200 -40 ) ( 200 40 ) + PLACED ( 300 2970 ) N ;
- a2 + NET a + LAYER M3 ( -200 -40 ) ( 200 40 ) + PLACED ( 5700 2970 ) N ;
- b1 + NET b + LAYER M2 ( -40 -200 ) ( 40 200 ) + PLACED ( 3100 270 ) N ;
- b2 + NET b + LAYER M2 ( -40 -200 ) ( 40 200 ) + PLACED ( 3100 5670 ) N ;
END PINS
{2}
NETS 2 ;
- a ( PIN a1 ) ( PIN a2 ) {0} ;
- b ( PIN b1 ) ( PIN b2 ) {1} ;
END NETS
END DESIGN
)";

}  // namespace

std::string programPath() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("mikami");
}

void PrintTo(const Invocation& run, std::ostream* stream) {
  *stream << "exit code " << run.exitCode << '\n' << run.log << run.out;
}

CommandFixture::CommandFixture() { generate(kSmallDesignNets); }

void CommandFixture::generate(int32_t nets) { writeGeneratedDesign({.nets = nets}, folder()); }

void CommandFixture::writeCrossing(const std::string& name, const std::string& wiringOfA,
                                   const std::string& wiringOfB, const std::string& sections) {
  write(name, fmt::format(kCrossing, wiringOfA, wiringOfB, sections));
}

Invocation CommandFixture::mikami(const std::string& arguments, const std::string& prefix) {
  const std::string command =
      fmt::format("exec >'{0}/out' 2>'{0}/log'; cd '{1}' || exit; {2} '{3}' {4}",
                  streams_.path().string(), folder().string(), prefix, programPath(), arguments);
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, readFile(streams_ / "out"),
          readFile(streams_ / "log")};
}

Invocation CommandFixture::route(const std::string& arguments, const std::string& prefix) {
  return mikami(fmt::format("route {} {}", kLefArguments, arguments), prefix);
}

Invocation CommandFixture::check(const std::string& arguments) {
  return mikami(fmt::format("check {} {}", kLefArguments, arguments));
}

void CommandFixture::write(const std::string& name, const std::string& text) {
  writeFileAtomically(folder_ / name, text);
}

std::string CommandFixture::read(const std::string& name) const { return readFile(folder_ / name); }

nlohmann::json CommandFixture::readJson(const std::string& name) const {
  return nlohmann::json::parse(read(name));
}

Design CommandFixture::readRouted(const std::string& name) const {
  return readDesign({{folder_ / "tech.lef", folder_ / "cells.lef"}, folder_ / name, {}}).design;
}

std::set<std::string> CommandFixture::files() const {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder())) {
    names.insert(entry.path().filename());
  }
  return names;
}

}  // namespace mikami
