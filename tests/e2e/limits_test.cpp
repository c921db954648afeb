#include <fmt/format.h>

#include "tests/e2e/small_design.hpp"

namespace mikami {
namespace {

/// Input past a limit is refused with half a gigabyte of address space and five seconds of
/// processor time.
class Limits : public SmallDesign {
 protected:
  void expectRefusal(const std::string& cause, const std::string& options = "") {
    EXPECT_THAT(route("--def placed.def -o routed.def --threads 1 --backend cpu " + options,
                      "ulimit -v 500000; ulimit -t 5;"),
                failsWith(2, cause));
  }
};

TEST_F(Limits, FileSize) {
  std::filesystem::resize_file(folder() / "placed.def", uintmax_t{9} << 30);
  expectRefusal("placed.def: larger than the limit");
}

TEST_F(Limits, Coordinates) {
  die_ = "( 0 0 ) ( 12000 536870913 )";
  place(facingPins());
  expectRefusal("placed.def:4: a coordinate is past the limit");
}

TEST_F(Limits, Layers) {
  const auto addLayers = [&](int first, int last) {
    for (int i = first; i <= last; ++i) {
      addMacros(fmt::format("LAYER M{0} TYPE ROUTING ; PITCH 1 ; WIDTH 0.5 ; END M{0}\n", i));
    }
  };
  place(facingPins());
  addLayers(7, 25);
  expectRefusal("more than 24 routing layers", "--layers 1:25");
  addLayers(26, 64);
  expectRefusal("more than the limit of 63 routing layers");
}

TEST_F(Limits, Tracks) {
  place("TRACKS X 0 DO 500000000 STEP 1 LAYER M2 ;\n" + facingPins());
  expectRefusal("placed.def:5: the number of tracks");
  addMacros("LAYER fine TYPE ROUTING ; PITCH 0.002 ; WIDTH 0.001 ; END fine\n");
  die_ = "( 0 0 ) ( 500000000 12000 )";
  place(facingPins());
  expectRefusal("placed.def:4: at the pitch of 'fine', the die holds more than the limit");
}

TEST_F(Limits, GridCells) {
  die_ = "( 0 0 ) ( 500000000 500000000 )";
  place(facingPins());
  expectRefusal("cells, more than the limit");
}

TEST_F(Limits, PinsOfANet) {
  constexpr int kSide = 1001;
  std::string pins;
  std::string wildcards;
  std::vector<std::string> cells;
  for (int i = 0; i < kSide; ++i) {
    pins += fmt::format("PIN p{0} END p{0}\n", i);
    wildcards += fmt::format(" ( * p{} )", i);
    cells.push_back(fmt::format("u{} MANY + PLACED ( 0 0 ) N", i));
  }
  addMacros(macro("MANY", kPlainPort, pins));
  place(section("COMPONENTS", cells) + section("NETS", {"all" + wildcards}));
  expectRefusal("net 'all' has more than the limit of 1000000 pins");
}

TEST_F(Limits, Arrays) {
  addMacros(macro("ARRAY", "LAYER M1 ; RECT ITERATE 0 0 1 1 DO 900000 BY 900000 STEP 0 0 ;"));
  expectRefusal("limit");
}

}  // namespace
}  // namespace mikami
