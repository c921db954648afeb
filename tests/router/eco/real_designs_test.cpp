#include "tests/support/real_designs.hpp"

#include <gmock/gmock.h>

#include "io/def/edited_def.hpp"
#include "tools/generate/seeded_changes.hpp"

namespace mikami {
namespace {

class RealEco : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(designsFolder())) {
      GTEST_SKIP() << "no real designs: set MIKAMI_DESIGNS";
    }
  }

  static LoadedDesign read(const std::string& folder, const std::string& name) {
    return readDesign({lefsOf(name), designsFolder() / folder / (name + ".def.gz"), {}});
  }

  /// Expects the session and a full check to call the result clean, and returns the nets changed.
  static size_t mend(EcoSession& eco) {
    const EcoResult result = eco.reroute();
    EXPECT_TRUE(result.isClean);
    EXPECT_TRUE(Checker(eco.design(), flatten(eco.design())).check({}).isClean());
    return result.changes.size();
  }
};

TEST_F(RealEco, LeavesOtherRoutersCleanResultsAsTheyAre) {
  for (const std::string name : {"ng45_gcd", "sky130hd_gcd", "gf180_pll", "ihp_counter_ndr"}) {
    const LoadedDesign loaded = read("clean", name);
    EcoSession eco(loaded.design);
    EXPECT_EQ(mend(eco), 0) << name;
    EXPECT_TRUE(editedDefText(loaded, eco.design()) == loaded.source.text) << name;
  }
}

TEST_F(RealEco, MendsOtherRoutersViolations) {
  for (const std::string name : {"ng45_gcd", "sky130hd_gcd", "asap7_gcd"}) {
    SCOPED_TRACE(name);
    EcoSession eco(read("dirty", name).design);
    ASSERT_FALSE(eco.verdict().isClean());
    EXPECT_LT(mend(eco), eco.design().nets.size() / 3);
  }
}

TEST_F(RealEco, KeepsMostWiresOverARealRevision) {
  const auto revisions = designsFolder() / "eco";
  EcoSession eco(readDesign({lefsOf("sky130hd_aes"),
                             revisions / "sky130hd_pll.after.def.gz",
                             {},
                             revisions / "sky130hd_pll.before.def.gz"})
                     .design);
  EXPECT_THAT(mend(eco), testing::AllOf(testing::Gt(0), testing::Le(45)));
}

TEST_F(RealEco, FitsNewWireBetweenWiresThatLieOffTheTracks) {
  Design design = read("clean", "sky130hd_gcd").design;
  for (TrackPattern& tracks : design.tracks) tracks.start += 55;
  EcoSession eco(std::move(design));
  generate::SeededChanges changes(eco, 2);
  changes.touch(60);
  EXPECT_LE(mend(eco), changes.touched().size() * 3 / 2);
}

}  // namespace
}  // namespace mikami
