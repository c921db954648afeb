#include "tools/cli/output_paths.hpp"

#include <gmock/gmock.h>

#include "io/text/files.hpp"
#include "router/model/errors.hpp"
#include "tests/support/scratch_folder.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;

class OutputPathsTest : public testing::Test {
 protected:
  OutputPathsTest() { writeFileAtomically(folder_ / "tech.lef", ""); }

  /// Why the outputs are refused, or nothing.
  std::string refusal(const std::string& def, const std::string& json = "",
                      const std::string& drc = "") {
    const auto path = [this](const std::string& name) {
      return name.empty() ? std::filesystem::path() : folder_ / name;
    };
    try {
      validateOutputPaths({path(def), path(json), path(drc)},
                          {{path("tech.lef")}, path("placed.def"), path("route.guide")});
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

  ScratchFolder folder_;
};

TEST_F(OutputPathsTest, TakesNewFilesAndThePlacedDefAsTheRoutedOne) {
  EXPECT_EQ(refusal("routed.def", "r.json", "r.rpt"), "");
  EXPECT_EQ(refusal("placed.def"), "");
}

TEST_F(OutputPathsTest, RefusesWhatCannotBeAFile) {
  EXPECT_THAT(refusal("."), HasSubstr("folder"));
  EXPECT_THAT(refusal("new/"), HasSubstr("folder"));
  EXPECT_THAT(refusal("absent/routed.def"), HasSubstr("No such file"));
  EXPECT_THAT(refusal("tech.lef/routed.def"), HasSubstr("Not a directory"));
}

TEST_F(OutputPathsTest, RefusesInputsUnderAnyName) {
  std::filesystem::create_symlink("tech.lef", folder_ / "link");
  for (const char* input : {"tech.lef", "./tech.lef", "link", "route.guide"}) {
    EXPECT_THAT(refusal(input), HasSubstr("something else")) << input;
  }
  EXPECT_THAT(refusal("routed.def", "placed.def"), HasSubstr("something else"));
}

TEST_F(OutputPathsTest, RefusesOneFileForTwoOutputs) {
  EXPECT_THAT(refusal("same", "same"), HasSubstr("something else"));
  EXPECT_THAT(refusal("same", "", "./same"), HasSubstr("something else"));
  EXPECT_THAT(refusal("routed.def", "same", "same"), HasSubstr("something else"));
}

}  // namespace
}  // namespace mikami
