#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>

#include "tests/e2e/command_fixture.hpp"

namespace mikami {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

/// A pipe that holds one page. Its writer waits for its reader, which takes the place of timing.
class NarrowPipe {
 public:
  NarrowPipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0)
      throw std::system_error(errno, std::generic_category());
    fcntl(ends_[0], F_SETPIPE_SZ, 1);
  }
  NarrowPipe(const NarrowPipe&) = delete;
  NarrowPipe& operator=(const NarrowPipe&) = delete;
  ~NarrowPipe() { close(ends_[0]); }

  [[nodiscard]] int writingEnd() const { return ends_[1]; }

  /// Reads no further than the text, or to the end if there is none. False if the pipe ends first.
  bool readUntil(const std::string& text = "") {
    for (char letter = 0; text.empty() || !seen_.ends_with(text); seen_ += letter) {
      if (read(ends_[0], &letter, 1) != 1) return false;
    }
    return true;
  }
  [[nodiscard]] const std::string& seen() const { return seen_; }

 private:
  std::array<int, 2> ends_{};
  std::string seen_;
};

class Stopping : public CommandFixture {
 protected:
  /// More passes than a page of the log holds, so the router cannot finish while that is unread.
  Stopping() { generate(1000); }

  /// Starts a run whose log goes to `log_`, and whose standard output goes to `out_`.
  void start(const char* output) {
    const std::string program = programPath();
    child_ = fork();
    if (child_ == 0) {
      dup2(out_.writingEnd(), STDOUT_FILENO);
      dup2(log_.writingEnd(), STDERR_FILENO);
      if (chdir(folder().c_str()) == 0) {
        execl(program.c_str(), "mikami", "route", "--lef", "tech.lef", "--lef", "cells.lef",
              "--def", "placed.def", "--report", "r.json", "--backend", "cpu", "-v", "-o", output,
              nullptr);
      }
      _exit(EXIT_FAILURE);
    }
    ASSERT_GT(child_, 0);
    close(out_.writingEnd());
    close(log_.writingEnd());
    ASSERT_TRUE(log_.readUntil("pass 2,")) << log_.seen();
  }

  int finish() {
    log_.readUntil();
    out_.readUntil();
    int status = 0;
    waitpid(child_, &status, 0);
    return status;
  }

  void expectTrueVerdict(int exitCode, const std::string& summary, const std::string& cause) {
    EXPECT_THAT(summary, ContainsRegex("cut short by +" + cause));
    EXPECT_THAT(check("--def routed.def --report c.json"), exitsWith(exitCode));
    const nlohmann::json report = readJson("r.json");
    EXPECT_EQ(report.at("cut_short_by"), cause);
    EXPECT_EQ(report.at("violations_by_type"), readJson("c.json").at("violations_by_type"));
    EXPECT_EQ(report.at("blocked_pins").dump(), "[]");
    EXPECT_GT(report.at("route__wirelength"), 0);
  }

  void expectResultAfter(int signal) {
    ASSERT_NO_FATAL_FAILURE(start("routed.def"));
    kill(child_, signal);
    const int status = finish();
    ASSERT_TRUE(WIFEXITED(status)) << log_.seen();
    expectTrueVerdict(WEXITSTATUS(status), out_.seen(), "signal");
  }

  NarrowPipe out_;
  NarrowPipe log_;
  pid_t child_ = 0;
};

TEST_F(Stopping, AtTheTimeLimitWritesTheBestResultWithItsTrueVerdict) {
  const Invocation run = route("--def placed.def -o routed.def --report r.json --time-limit 0");
  ASSERT_THAT(run, failsWith(1, "cut short by a time limit"));
  expectTrueVerdict(1, run.out, "time limit");
}

TEST_F(Stopping, ALimitThatIsNotReachedChangesNothing) {
  generate(100);
  ASSERT_THAT(route("--def placed.def -o free.def"), exitsWith(0));
  const Invocation run = route("--def placed.def -o routed.def --report r.json --time-limit 1e6");
  EXPECT_THAT(run.out, Not(HasSubstr("cut short")));
  EXPECT_TRUE(readJson("r.json").at("cut_short_by").is_null());
  EXPECT_TRUE(read("routed.def") == read("free.def"));
}

TEST_F(Stopping, ALimitMustBeSeconds) {
  for (const std::string limit : {"-1", "5m", "''"}) {
    EXPECT_THAT(route("--def placed.def -o routed.def --time-limit " + limit),
                failsWith(2, "--time-limit"));
  }
}

TEST_F(Stopping, OnCtrlC) { expectResultAfter(SIGINT); }

TEST_F(Stopping, OnSigterm) { expectResultAfter(SIGTERM); }

TEST_F(Stopping, ASecondCtrlCEndsAtOnce) {
  // Nothing reads the routed DEF yet, so the run cannot end by itself.
  ASSERT_NO_FATAL_FAILURE(start("/dev/stdout"));
  kill(child_, SIGINT);
  ASSERT_TRUE(log_.readUntil("ends at once"));
  kill(child_, SIGINT);
  const int status = finish();
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) << status;
  EXPECT_FALSE(files().contains("r.json"));
}

}  // namespace
}  // namespace mikami
