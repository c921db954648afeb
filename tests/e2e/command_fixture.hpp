#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <set>
#include <string>

#include "io/design_files.hpp"
#include "tests/support/scratch_folder.hpp"

namespace mikami {

/// The `mikami` that lies beside the test program.
std::string programPath();

struct Invocation {
  int exitCode = -1;
  std::string out;
  std::string log;
};

void PrintTo(const Invocation& run, std::ostream* stream);

MATCHER_P(exitsWith, code, "") { return arg.exitCode == code; }

MATCHER_P2(failsWith, code, message, "") {
  return arg.exitCode == code && arg.log.find(message) != std::string::npos;
}

/// Runs `mikami` in a folder of its own. That folder starts with a small generated design:
/// `tech.lef`, `cells.lef` and `placed.def`.
class CommandFixture : public testing::Test {
 protected:
  CommandFixture();

  void generate(int32_t nets);
  /// A DEF in the generated technology, 6 microns square, with the IO pins `a1` and `a2` of net
  /// `a` on M3 at y = 2970, and `b1` and `b2` of net `b` on M2 at x = 3100.
  void writeCrossing(const std::string& name, const std::string& wiringOfA,
                     const std::string& wiringOfB, const std::string& sections = "");

  /// Both arguments are shell text; `prefix` stands before the program.
  Invocation mikami(const std::string& arguments, const std::string& prefix = "");
  /// These two supply the LEFs.
  Invocation route(const std::string& arguments, const std::string& prefix = "");
  Invocation check(const std::string& arguments);

  void write(const std::string& name, const std::string& text);
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] nlohmann::json readJson(const std::string& name) const;
  [[nodiscard]] Design readRouted(const std::string& name) const;
  [[nodiscard]] std::set<std::string> files() const;
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_.path(); }

 private:
  ScratchFolder folder_;
  ScratchFolder streams_;
};

}  // namespace mikami
