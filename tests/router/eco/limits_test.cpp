#include <gmock/gmock.h>

#include "io/def/edited_def.hpp"
#include "router/eco/wires/wire_edits.hpp"
#include "tests/support/routed_design.hpp"
#include "tools/generate/seeded_changes.hpp"

namespace mikami {
namespace {

EcoLimits randomLimits(const Design& design, uint64_t seed) {
  generate::Random random(seed);
  EcoLimits limits;
  for (int32_t net = 0; net < design.nets.count(); ++net) {
    if (random.between(0, 3) == 0) limits.frozenNets.push_back(NetId{net});
  }
  limits.frozenLayers = {static_cast<LayerId>(random.between(5, design.tech.layers.count() - 1))};
  const auto margin = [&] { return random.between(0, design.die.width() / 4); };
  limits.region = {design.die.xlo + margin(), design.die.ylo + margin(), design.die.xhi - margin(),
                   design.die.yhi - margin()};
  return limits;
}

void expectWithin(const EcoLimits& limits, const Design& before, const Design& after, NetId net) {
  EXPECT_THAT(limits.frozenNets, testing::Not(testing::Contains(net)));
  const Wiring was = indexOf(net) < before.nets.count() ? before.nets[net].wiring : Wiring{};
  for (const LayerBox& place : placesThatDiffer(before.tech, was, after.nets[net].wiring)) {
    EXPECT_NE(place.layer, limits.frozenLayers.front());
    EXPECT_TRUE(contains(*limits.region, place.box)) << after.nets[net].name;
  }
}

TEST(EcoLimits, HoldUnderChangesThatTheyCannotAllAllow) {
  const LoadedDesign loaded = routedGeneratedDesign(200);
  for (uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    const EcoLimits limits = randomLimits(loaded.design, seed);
    EcoSession eco(loaded.design, {{}, limits});
    generate::SeededChanges changes(eco, seed);
    for (const auto kind : {generate::ChangeKind::kBlockage, generate::ChangeKind::kMove,
                            generate::ChangeKind::kBuffer, generate::ChangeKind::kSwap}) {
      changes.make(kind);
    }
    const EcoResult result = eco.reroute();
    EXPECT_THAT(result.changes, testing::Not(testing::IsEmpty()));
    for (const NetChange& change : result.changes) {
      expectWithin(limits, loaded.design, eco.design(), change.net);
    }
    EXPECT_EQ(eco.hindrances().empty(), result.isClean);

    const Design written = parseInGeneratedTechnology(editedDefText(loaded, eco.design())).design;
    EXPECT_EQ(Checker(written, flatten(written)).check({}).violations.size(),
              eco.verdict().violations.size());
  }
}

}  // namespace
}  // namespace mikami
