#include "io/def/edited_def.hpp"

#include <gmock/gmock.h>

#include "router/eco/session.hpp"
#include "tests/support/routed_design.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kDef = R"(VERSION 5.8 ;
DESIGN edits ;
UNITS DISTANCE MICRONS 1000 ;
DIEAREA ( 0 0 ) ( 12000 12000 ) ;
COMPONENTS 3 ;
  - u1 BUF + SOURCE TIMING + FIXED ( 2000 1800 ) N + WEIGHT 3 ;
  - u2   BUF + PLACED ( 4000 1800 ) N ; # kept
  - u3 BUF + PLACED ( 6000 1800 ) N ;
END COMPONENTS
PINS 1 ;
  - in + NET a + LAYER M3 ( -100 -100 ) ( 100 100 ) + PLACED ( 500 6030 ) N ;
END PINS
SPECIALNETS 1 ;
  - power ( u1 VDD ) ( u2 VDD ) ( u3 VDD ) + USE POWER ;
END SPECIALNETS
NETS 2 ;
  - a ( PIN in ) ( u1 A ) + USE CLOCK ;
  - b ( u1 Y )
      ( u2 A ) ( u3 A ) ;
END NETS
END DESIGN
)";

class EditedDef : public testing::Test {
 protected:
  /// It must read back without a warning, such as of a wrong count.
  [[nodiscard]] std::string text() const {
    std::string def = editedDefText(loaded_, eco_.design());
    EXPECT_THAT(parseInGeneratedTechnology(def).warnings, testing::IsEmpty());
    return def;
  }

  LoadedDesign loaded_ = parseInGeneratedTechnology(kDef);
  EcoSession eco_{loaded_.design};
};

TEST_F(EditedDef, ChangesOnlyTheMacroAndThePlaceOfACell) {
  eco_.resizeCell(eco_.cell("u1"), eco_.macro("INV"));
  eco_.moveCell(eco_.cell("u1"), {2200, 3600}, Orientation::kFS);
  std::string expected = kDef;
  const std::string was = "BUF + SOURCE TIMING + FIXED ( 2000 1800 ) N";
  expected.replace(expected.find(was), was.size(), "INV + SOURCE TIMING + FIXED ( 2200 3600 ) FS");
  EXPECT_EQ(text(), expected);
}

TEST_F(EditedDef, LeavesNoWordOfACellThatIsRemoved) {
  eco_.removeCell(eco_.cell("u3"));
  EXPECT_THAT(text(), Not(HasSubstr("u3")));
  EXPECT_THAT(text(), HasSubstr("N ; # kept\nEND COMPONENTS"));
  EXPECT_THAT(text(), HasSubstr("- power ( u1 VDD ) ( u2 VDD ) + USE POWER ;"));
  EXPECT_THAT(text(), HasSubstr("- b ( u1 Y ) ( u2 A ) ;"));
}

TEST_F(EditedDef, AddsCellsNetsAndBlockages) {
  const InstanceId cell = eco_.addCell("new", eco_.macro("BUF"), {8000, 1800}, Orientation::kN);
  const NetId net = eco_.addNet("c");
  eco_.connect(eco_.pin(cell, "A"), net);
  eco_.connect(eco_.pin(InstanceId::kNone, "in"), net);
  eco_.addBlockage(LayerId{2}, {100, 200, 300, 400});
  EXPECT_THAT(text(), HasSubstr("- new BUF + PLACED ( 8000 1800 ) N ;"));
  EXPECT_THAT(text(), HasSubstr("- in + NET c + LAYER"));
  EXPECT_THAT(text(), HasSubstr("- a ( u1 A ) + USE CLOCK ;"));
  EXPECT_THAT(text(), HasSubstr("- c ( new A ) ( PIN in ) ;"));
  EXPECT_THAT(text(), HasSubstr("( 100 200 ) ( 300 400 ) ;\nEND BLOCKAGES\nSPECIALNETS"));
  EXPECT_THAT(text(), HasSubstr("( u3 VDD ) ( new VDD ) + USE POWER ;"));
}

}  // namespace
}  // namespace mikami
