#include "io/def/wires_only.hpp"

#include <gtest/gtest.h>

namespace mikami {
namespace {

std::string defWith(const std::string& moreVias, const std::string& wiring) {
  return R"(VERSION 5.8 ; BUSBITCHARS "<>" ; # A comment
DESIGN d ; TECHNOLOGY t ;
UNITS DISTANCE MICRONS 100 ;
PROPERTYDEFINITIONS NET note STRING ; END PROPERTYDEFINITIONS
DIEAREA ( 0 0 ) ( 9 9 ) ;
TRACKS X 0 DO 9 STEP 1 LAYER m1 ;
VIAS 1 ; - old + RECT m1 ( 0 0 ) ( 1 1 ) ; )" +
         moreVias + R"( END VIAS
NONDEFAULTRULES 1 ; - wide + LAYER m1 WIDTH 2 ; END NONDEFAULTRULES
COMPONENTS 1 ; - u INV + PLACED ( 0 0 ) N ; END COMPONENTS
BLOCKAGES 1 ; - LAYER m1 RECT ( 0 0 ) ( 1 1 ) ; END BLOCKAGES
SPECIALNETS 1 ; - VDD + ROUTED m1 2 ( 0 0 ) ( 9 * ) ; END SPECIALNETS
NETS 7 ;
- a ( u A ) + PROPERTY note ";" + NONDEFAULTRULE wide)" +
         wiring + " ; - b ; END NETS END DESIGN";
}

TEST(WiresOnly, HasTheHeaderNewViasAndNets) {
  const std::string routed =
      defWith("- new + RECT m1 ( 0 0 ) ( 2 2 ) ;", "\n + ROUTED m1 ( 1 1 ) new");
  EXPECT_EQ(wiresOnlyDef(defWith("", ""), routed), R"(VERSION 5.8 ;
BUSBITCHARS "<>" ;
DESIGN d ;
UNITS DISTANCE MICRONS 100 ;
PROPERTYDEFINITIONS NET note STRING ; END PROPERTYDEFINITIONS
VIAS 1 ;
    - new + RECT m1 ( 0 0 ) ( 2 2 ) ;
END VIAS
NETS 2 ;
    - a ( u A ) + PROPERTY note ";" + NONDEFAULTRULE wide
 + ROUTED m1 ( 1 1 ) new ;
    - b ;
END NETS
END DESIGN
)");
}

TEST(WiresOnly, HasNoViasSectionIfNoneIsNew) {
  EXPECT_EQ(wiresOnlyDef(defWith("", ""), defWith("", "")).find("VIAS"), std::string::npos);
}

}  // namespace
}  // namespace mikami
