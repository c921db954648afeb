#include "tests/e2e/command_fixture.hpp"

namespace mikami {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

using Usage = CommandFixture;

TEST_F(Usage, HelpAndVersionSucceed) {
  const Invocation help = mikami("route --help");
  EXPECT_THAT(help, exitsWith(0));
  EXPECT_THAT(help.out, HasSubstr("--layers LOW:HIGH"));
  EXPECT_THAT(help.out, HasSubstr("Exit codes"));
  const Invocation version = mikami("--version");
  EXPECT_THAT(version, exitsWith(0));
  EXPECT_THAT(version.out, ContainsRegex("^mikami [0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST_F(Usage, MistakesExit2AndAreNamed) {
  EXPECT_THAT(mikami(""), failsWith(2, "subcommand"));
  EXPECT_THAT(route("--def placed.def"), failsWith(2, "--output"));
  EXPECT_THAT(route("--def placed.def -o ''"), failsWith(2, "empty"));
  EXPECT_THAT(route("--def placed.def -o r.def --backend tpu"), failsWith(2, "--backend"));
  EXPECT_THAT(route("--def placed.def -o r.def --threads 0"), failsWith(2, "--threads"));
  EXPECT_THAT(route("--def placed.def -o r.def --time-limit nan"), failsWith(2, "--time-limit"));
  EXPECT_THAT(route("--def placed.def -o r.def --fast"), failsWith(2, "--fast"));
  EXPECT_THAT(route("--def placed.def -o r.def --layers M2:M9"), failsWith(2, "'M9'"));
  EXPECT_THAT(mikami("generate --nets 1 -o tiny"), failsWith(2, "--nets"));
  EXPECT_THAT(mikami("generate -o placed.def"), failsWith(2, "placed.def"));
}

/// After each of these, `routed.def` is as it was and nothing new lies beside it.
class Failure : public CommandFixture {
 protected:
  void SetUp() override {
    write("routed.def", "earlier work");
    filesBefore_ = files();
  }

  void TearDown() override {
    EXPECT_EQ(read("routed.def"), "earlier work");
    EXPECT_EQ(files(), filesBefore_);
  }

 private:
  std::set<std::string> filesBefore_;
};

TEST_F(Failure, MissingInput) {
  EXPECT_THAT(route("--def absent.def -o routed.def"), failsWith(2, "absent.def"));
  EXPECT_THAT(route("--def placed.def --guide absent.guide -o routed.def"),
              failsWith(2, "absent.guide"));
}

TEST_F(Failure, BadInputIsNamedByFileLineAndCause) {
  writeCrossing("placed.def", "+ ROUTED M77 ( 300 2970 ) ( 5700 * )", "");
  const Invocation run = route("--def placed.def -o routed.def --report r.json");
  EXPECT_THAT(run, failsWith(2, "placed.def:13"));
  EXPECT_THAT(run.log, HasSubstr("M77"));
}

TEST_F(Failure, TruncatedInput) {
  const std::string whole = read("placed.def");
  write("placed.def", whole.substr(0, whole.size() / 2));
  EXPECT_THAT(route("--def placed.def -o routed.def"), failsWith(2, "placed.def:"));
}

TEST_F(Failure, OutputPathsAreRefusedBeforeAnythingIsRead) {
  EXPECT_THAT(route("--def absent.def -o routed.def --report nowhere/r.json"),
              failsWith(2, "nowhere/r.json"));
  EXPECT_THAT(route("--def absent.def -o ./cells.lef"), failsWith(2, "cells.lef"));
  EXPECT_THAT(check("--def routed.def --drc-report routed.def"), failsWith(2, "cannot write"));
}

TEST_F(Failure, NoRoomForTheOutput) {
  // In blocks of 512 bytes: enough for the log, and not for the DEF.
  EXPECT_THAT(route("--def placed.def -o routed.def", "ulimit -f 8;"), failsWith(3, "routed.def"));
}

TEST_F(Failure, NoRoomToReplaceTheInput) {
  const std::string placed = read("placed.def");
  EXPECT_THAT(route("--def placed.def -o placed.def", "ulimit -f 8;"), failsWith(3, "placed.def"));
  EXPECT_THAT(route("--def placed.def -o /dev/full"), failsWith(3, "No space left"));
  EXPECT_EQ(read("placed.def"), placed);
}

TEST_F(Failure, NoMemory) {
  EXPECT_THAT(mikami("generate --nets 5000000 -o .", "ulimit -v 200000;"),
              failsWith(3, "out of memory"));
}

}  // namespace
}  // namespace mikami
