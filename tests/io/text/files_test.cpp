#include "io/text/files.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "router/model/errors.hpp"
#include "tests/io/samples.hpp"

namespace mikami::samples {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Files : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = fs::temp_directory_path() / "mikami-files-XXXXXX";
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
  }
  void TearDown() override { fs::remove_all(folder_); }

  [[nodiscard]] fs::path at(std::string_view name) const { return folder_ / name; }
  [[nodiscard]] auto fileCount() const {
    return std::distance(fs::directory_iterator(folder_), fs::directory_iterator());
  }

 private:
  fs::path folder_;
};

std::string longText() {
  std::string text;
  for (int i = 0; i < 200'000; ++i) text += std::to_string(i) + "\n";
  return text;
}

TEST_F(Files, PlainAndPackedFilesComeBackTheSame) {
  const std::string text = longText();
  writeFileAtomically(at("a"), text);
  writeFileAtomically(at("a.gz"), text);
  writeFileAtomically(at("empty"), "");
  EXPECT_EQ(fs::file_size(at("a")), text.size());
  EXPECT_LT(fs::file_size(at("a.gz")), text.size() / 2);
  EXPECT_EQ(readFile(at("a")), text);
  EXPECT_EQ(readFile(at("a.gz")), text);
  EXPECT_EQ(readFile(at("empty")), "");
  EXPECT_EQ(fileCount(), 3);
}

TEST_F(Files, ATruncatedGzipIsRefused) {
  writeFileAtomically(at("a.gz"), longText());
  for (const size_t size : {fs::file_size(at("a.gz")) - 1, size_t{1000}, size_t{5}}) {
    fs::resize_file(at("a.gz"), size);
    EXPECT_THAT(refusalOf([&] { readFile(at("a.gz")); }),
                HasSubstr("a.gz: the gzip data is trunc"));
  }
}

TEST_F(Files, TheSizeLimitIsOnTheUnpackedText) {
  writeFileAtomically(at("a.gz"), std::string(100'000, ' '));
  EXPECT_EQ(readFile(at("a.gz"), 100'000).size(), 100'000);
  EXPECT_THAT(refusalOf([&] { readFile(at("a.gz"), 99'999); }), HasSubstr("limit of 99999 bytes"));
}

TEST_F(Files, WhatIsNoTextFileIsRefusedWithTheCause) {
  writeFileAtomically(at("wide"), std::string("\xFF\xFEV\0E\0", 6));
  EXPECT_THAT(refusalOf([&] { readFile(at("wide")); }), HasSubstr("UTF-16"));
  EXPECT_THAT(refusalOf([&] { readFile(at("none")); }), HasSubstr("none: cannot read: No such"));
  EXPECT_THAT(refusalOf([&] { readFile(at(".")); }), HasSubstr("Is a directory"));
}

TEST_F(Files, APathThatCannotBeAFileIsTheUsersError) {
  EXPECT_THAT(refusalOf([&] { writeFileAtomically(at("no/a"), "x"); }), HasSubstr("No such"));
  EXPECT_THAT(refusalOf([&] { writeFileAtomically(at("."), "x"); }), HasSubstr("Is a directory"));
  fs::create_symlink("loop", at("loop"));
  EXPECT_THAT(refusalOf([&] { writeFileAtomically(at("loop"), "x"); }), HasSubstr("symbolic"));
}

TEST_F(Files, ReplacingKeepsPermissionsAndFollowsLinks) {
  const auto permissions = fs::perms::owner_all | fs::perms::group_write;
  fs::create_symlink("real", at("link"));
  writeFileAtomically(at("link"), "old");
  fs::permissions(at("real"), permissions);
  writeFileAtomically(at("link"), "new");
  EXPECT_TRUE(fs::is_symlink(at("link")));
  EXPECT_EQ(readFile(at("real")), "new");
  EXPECT_EQ(fs::status(at("real")).permissions(), permissions);
}

TEST_F(Files, APipeIsWrittenToAndNotReplaced) {
  ASSERT_EQ(mkfifo(at("pipe").c_str(), S_IRWXU), 0);
  const int reader = open(at("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  writeFileAtomically(at("pipe"), "abc");
  std::string received(3, ' ');
  EXPECT_EQ(read(reader, received.data(), received.size()), 3);
  close(reader);
  EXPECT_EQ(received, "abc");
  EXPECT_TRUE(fs::is_fifo(at("pipe")));
}

TEST_F(Files, ARedirectedDescriptorKeepsWhatItHas) {
  writeFileAtomically(at("log"), "first ");
  const int log = open(at("log").c_str(), O_WRONLY | O_APPEND);
  writeFileAtomically("/dev/fd/" + std::to_string(log), "second");
  close(log);
  EXPECT_EQ(readFile(at("log")), "first second");
}

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNoOther) {
  writeFileAtomically(at("a"), "old");
  rlimit usual{};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
  const rlimit tight{1000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tight);
  bool blamedTheMachine = false;
  try {
    writeFileAtomically(at("a"), longText());
  } catch (const MachineError&) {
    blamedTheMachine = true;
  }
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_TRUE(blamedTheMachine);
  EXPECT_EQ(readFile(at("a")), "old");
  EXPECT_EQ(fileCount(), 1);
}

TEST_F(Files, AKillInMidWriteLeavesTheOldFile) {
  writeFileAtomically(at("a"), "old");
  const pid_t child = fork();
  if (child == 0) {
    const rlimit tight{1000, 1000};
    setrlimit(RLIMIT_FSIZE, &tight);
    std::signal(SIGXFSZ, [](int) { raise(SIGKILL); });
    writeFileAtomically(at("a"), longText());
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
  EXPECT_EQ(readFile(at("a")), "old");
}

TEST_F(Files, ADesignIsReadFromPackedAndPlainFiles) {
  const std::string defText = def(inverters() + section("NETS", {"n ( u1 Y ) ( u2 A )"}));
  const std::string guide = "n\n(\n0 0 4000 4000 m2\n)\n";
  writeFileAtomically(at("t.lef.gz"), lef());
  writeFileAtomically(at("t.def"), defText);
  writeFileAtomically(at("t.guide.gz"), guide);
  const LoadedDesign loaded = readDesign({{at("t.lef.gz")}, at("t.def"), at("t.guide.gz")});
  EXPECT_EQ(describe(loaded.design), describe(parse(lef(), defText, guide).design));
  EXPECT_THAT(refusalOf([&] {
                readDesign({{at("t.lef.gz")}, at("t.def"), at("none")});
              }),
              HasSubstr("none: cannot read"));
}

}  // namespace
}  // namespace mikami::samples
