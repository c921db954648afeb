#include <regex>

#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;

/// The same design, written in another way, gets the same wires.
class Spelling : public SmallDesign {
 protected:
  void SetUp() override {
    routeClean(twoCells());
    plain_ = readJson("r.json");
  }

  void replaceAll(const std::string& file, const std::string& pattern, const std::string& by) {
    write(file, std::regex_replace(read(file), std::regex(pattern), by));
  }

  void expectSameWires(const Invocation& run) {
    ASSERT_THAT(run, exitsWith(0));
    for (const char* key : {"route__net", "route__wirelength", "route__vias"}) {
      EXPECT_EQ(readJson("r.json").at(key), plain_.at(key)) << key;
    }
  }

 private:
  nlohmann::json plain_;
};

TEST_F(Spelling, OddOrderWrongCountsANetTwiceAndExtensions) {
  place(R"(PROPERTYDEFINITIONS COMPONENT colour STRING ; END PROPERTYDEFINITIONS
GROUPS 1 ; - pair u1 u2 ; END GROUPS
NETS 7 ;
- a ( u2 Y ) + PROPERTY weight 3 ;
- b ( u1 Y ) ( u2 A ) ;
- a ( u1 A ) ;
END NETS
BEGINEXT "vendor" anything ; at all ENDEXT
COMPONENTS 1 ;
- u1 BUF + PROPERTY colour "red ; green" + PLACED ( 2000 2000 ) N ;
- u2 BUF + PLACED ( 8000 6000 ) N ;
END COMPONENTS
)");
  expectSameWires(routePlaced());
  EXPECT_THAT(check("--def routed.def"), exitsWith(0));
}

TEST_F(Spelling, MixedCaseCrlfTabsAByteOrderMarkAndNoFinalNewline) {
  replaceAll("tech.lef", "\nVIA ", "\nVia ");
  replaceAll("placed.def", "PLACED", "Placed");
  for (const std::string file : {"tech.lef", "cells.lef", "placed.def"}) {
    replaceAll(file, "\n$", "");
    replaceAll(file, " ;", "\t;");
    replaceAll(file, "\n", "\r\n");
    write(file, "\xEF\xBB\xBF# Größe in µm\r\n" + read(file));
  }
  expectSameWires(routePlaced());
  EXPECT_FALSE(std::regex_search(read("routed.def"), std::regex("[^\r]\n")));
}

TEST_F(Spelling, DefUnitsThatDifferFromTheLefs) {
  replaceAll("placed.def", R"((\d)000\b)", "$01#");
  replaceAll("placed.def", "#", "0000");
  ASSERT_THAT(read("placed.def"), HasSubstr("MICRONS 10000 ;\nDIEAREA ( 0 0 ) ( 120000 120000 )"));
  expectSameWires(routePlaced());
  EXPECT_THAT(check("--def routed.def"), exitsWith(0));
}

TEST_F(Spelling, OneLefInWhichAMacroIsDefinedTwice) {
  editTechnology("", "END LIBRARY", macro("BUF", kPlainPort) + macro("BUF", kPlainPort));
  expectSameWires(mikami("route --lef tech.lef --def placed.def -o routed.def --report r.json"));
}

class Guides : public SmallDesign {
 protected:
  nlohmann::json termsWith(const std::string& guides, const std::string& sections = twoCells()) {
    write("small.guide", guides);
    routeClean(sections, "--guide small.guide --layers M2:M3");
    return readJson("r.json").at("contest_terms");
  }
};

TEST_F(Guides, AreFollowedUnderEscapedAndBusNames) {
  // Of all the shortest ways, one goes up first and the other right first.
  const std::string up =
      "\n(\n1800 2000 3400 8000 M2\n1800 6000 9400 8000 M3\n8000 6000 9400 8000 M2\n)\n";
  const std::string right =
      "\n(\n1800 2000 3400 4000 M2\n1800 2000 9400 4000 M3\n8000 2000 9400 8000 M2\n)\n";
  for (const std::string name : {"a\\[3\\]", "x<0>", "clk_bF$buf7"}) {
    const std::string design = section("COMPONENTS", {"u\\[1\\] BUF + PLACED ( 2000 2000 ) N",
                                                      "u2 BUF + PLACED ( 8000 6000 ) N"}) +
                               section("NETS", {name + " ( u2 Y ) ( u\\[1\\] A )"});
    for (const std::string& guide : {up, right}) {
      EXPECT_EQ(termsWith(name + guide, design).at("out_of_guide_wire"), 0) << name << guide;
    }
  }
}

TEST_F(Guides, ThatMissThePinsOrLeaveANetOut) {
  EXPECT_GT(termsWith("a\n(\n4000 10000 6000 12000 M3\n)\n").at("out_of_guide_wire"), 8);
}

TEST_F(Guides, ThatAreNotConnected) {
  EXPECT_GT(termsWith("a\n(\n2000 2000 3200 3800 M2\n8000 6000 9200 7800 M2\n)\n")
                .at("out_of_guide_wire"),
            4);
}

TEST_F(Guides, OnALayerOutsideTheRange) {
  EXPECT_GT(termsWith("a\n(\n0 0 12000 12000 M5\n)\n").at("out_of_guide_wire"), 8);
  EXPECT_THAT(layersWithWires(readRouted("routed.def")), testing::ElementsAre("M2", "M3"));
}

TEST_F(Guides, AreMeasuredAlikeByRouteAndCheck) {
  const nlohmann::json byRoute = termsWith("a\n(\n2000 2000 3200 3800 M2\n)\n");
  ASSERT_THAT(check("--def routed.def --guide small.guide --report c.json"), exitsWith(0));
  EXPECT_EQ(readJson("c.json").at("contest_terms"), byRoute);
}

}  // namespace
}  // namespace mikami
