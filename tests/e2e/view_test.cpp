#include "tests/e2e/command_fixture.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;
using testing::Not;

class View : public CommandFixture {
 protected:
  View() { writeCrossing("half.def", "+ ROUTED M3 ( 300 2970 ) ( 5700 * )", ""); }

  Invocation view(const std::string& arguments) {
    return mikami("view --lef tech.lef --lef cells.lef " + arguments);
  }
};

TEST_F(View, DrawsADesignWithViolationsAndSaysSo) {
  ASSERT_THAT(view("--def half.def -o a.svg"), failsWith(0, "1 violation"));
  EXPECT_THAT(read("a.svg"), HasSubstr(">1 violation<"));
}

TEST_F(View, DrawsWhatRouteDrew) {
  ASSERT_THAT(route("--def half.def -o r.def --view route.svg"), exitsWith(0));
  ASSERT_THAT(view("--def r.def -o view.svg"), exitsWith(0));
  EXPECT_EQ(read("route.svg"), read("view.svg"));
}

TEST_F(View, AReplayChangesNoRouteAndIsTheSameAtAnyThreadCount) {
  const std::string placed = "--def placed.def ";
  ASSERT_THAT(route(placed + "-o plain.def"), exitsWith(0));
  const std::string replay = placed + "--replay n7 ";
  ASSERT_THAT(route(replay + "-o 1.def --view 1.html --threads 1"), exitsWith(0));
  const Invocation run = route(replay + "-o 3.def --view 3.html --threads 3");
  EXPECT_THAT(run.log, Not(HasSubstr("nothing to play")));
  EXPECT_TRUE(read("1.html") == read("3.html"));
  EXPECT_TRUE(read("plain.def") == read("3.def"));
}

TEST_F(View, NarrowsThePictureToLayersNetsAndARegion) {
  write("nets.txt", "\xef\xbb\xbf# mine\r\na\r\n");
  ASSERT_THAT(view("--def half.def -o a.svg --layers M3:M4 --nets nets.txt --region 4 -1 -2 3.5"),
              exitsWith(0));
  EXPECT_THAT(read("a.svg"), HasSubstr("(-2, -1) - (4, 3.5) um"));
  EXPECT_THAT(read("a.svg"), HasSubstr(">M3<"));
  EXPECT_THAT(read("a.svg"), Not(HasSubstr(">M2<")));
}

TEST_F(View, RefusesBadUsageAndWritesNothing) {
  write("nets.txt", "a\nzz\n");
  const std::set<std::string> before = files();
  EXPECT_THAT(mikami("view -o a.svg"), failsWith(2, "--lef and --def, or --grid"));
  EXPECT_THAT(view("--def half.def -o a.jpg"), failsWith(2, ".html, .png or .svg"));
  EXPECT_THAT(view("--def half.def -o a.svg --nets nets.txt"), failsWith(2, "nets.txt:2"));
  EXPECT_THAT(view("--def half.def -o a.svg --layers M2:M9"), failsWith(2, "M9"));
  EXPECT_THAT(view("--def half.def -o a.svg --region 7 7 9 9"), failsWith(2, "none of the die"));
  EXPECT_THAT(view("--def half.def -o a.svg --region 1 2 3"), failsWith(2, "--region"));
  EXPECT_THAT(view("--def half.def -o a.svg --base absent.def"), failsWith(2, "absent.def"));
  EXPECT_THAT(view("--def half.def -o a.svg --base placed.def --drc-report placed.def"),
              failsWith(2, "something else"));
  EXPECT_THAT(route("--def placed.def -o r.def --view a.jpg"), failsWith(2, ".html"));
  EXPECT_THAT(view("--def half.def -o a.svg --replay a"), failsWith(2, ".html"));
  EXPECT_THAT(view("--def half.def -o a.html --replay zz"), failsWith(2, "unknown net"));
  EXPECT_THAT(route("--def half.def -o r.def --replay a"), failsWith(2, ".html"));
  EXPECT_EQ(files(), before);
}

}  // namespace
}  // namespace mikami
