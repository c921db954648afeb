#include <omp.h>

#include <random>
#include <set>

#include "tests/router/check/sketch.hpp"

namespace mikami::sketch {
namespace {

constexpr Coord kField = 40'000;

/// Wires, cuts and wide fixed metal of many nets, thrown down at random, under many rules.
Sketch clutter(std::mt19937& random) {
  Sketch s(kV1, {"SPACING 0.1", "SPACING 0.2 ADJACENTCUTS 2 WITHIN 0.4", "ENCLOSURE 0 0.02"});
  for (const LayerId layer : {kM1, kM2}) {
    s.rule(layer, "SPACINGTABLE PARALLELRUNLENGTH 0 0.5 WIDTH 0 0.1 0.1 WIDTH 0.2 0.1 0.5");
    s.rule(layer, "SPACING 0.2 ENDOFLINE 0.11 WITHIN 0.03 PARALLELEDGE 0.3 WITHIN 0.2");
    s.rule(layer,
           R"(PROPERTY LEF58_CORNERSPACING "CORNERSPACING CONVEXCORNER WIDTH 0 SPACING 0.15;")");
    s.rule(layer, "AREA 0.06").rule(layer, "MINIMUMCUT 2 WIDTH 0.25");
  }
  s.design.nets.resize(1500);
  s.routing.resize(s.design.nets.size());
  const auto upTo = [&](Coord limit) { return static_cast<Coord>(random() % limit); };
  for (int32_t number = 0; number < s.design.nets.count(); ++number) {
    const NetId net{number};
    Point at{upTo(kField), upTo(kField)};
    if (number % 4 == 0) s.fixed(net, kM1, boxOf(at, at + Point{100 + upTo(900), 100 + upTo(300)}));
    for (const LayerId layer : {kM1, kM2, kM1}) {
      const Coord length = upTo(2000) - 1000;
      const Point to = at + (layer == kM1 ? Point{length, 0} : Point{0, length});
      s.routed(net, layer, grown(boxOf(at, to), 50)).routed(net, kV1, grown(boxOf(to), 50));
      at = to;
    }
  }
  return s;
}

TEST(Checker, RecheckGivesWhatTheFullCheckGives) {
  std::mt19937 random(5);
  const Sketch s = clutter(random);
  const std::vector<Shape> shapes = flatten(s.design);
  Checker checker(s.design, shapes);
  Routing routing = s.routing;
  Verdict verdict = checker.check(routing);
  // Markers that touch are merged, so only the owners at fault are sure to be the same.
  const auto faultsOf = [](const Verdict& some) {
    std::set<std::tuple<ViolationKind, LayerId, int32_t, int32_t>> faults;
    for (const Violation& v : some.violations) {
      faults.emplace(v.kind, v.layer, std::min(v.first.owner, v.second.owner),
                     std::max(v.first.owner, v.second.owner));
    }
    return faults;
  };
  for (int round = 0; round < 20; ++round) {
    std::vector<OldWiring> before;
    const auto faultsBefore = faultsOf(verdict);
    for (size_t net = random() % 150; net < routing.size(); net += 150) {
      before.push_back({static_cast<NetId>(net), routing.at(net)});
      Box& box = routing.at(net).patches.at(random() % 6).box;
      box = moved(box, {static_cast<Coord>(random() % 600) - 300,
                        static_cast<Coord>(random() % 600) - 300});
    }
    verdict = checker.recheck(before, verdict, routing);
    ASSERT_EQ(faultsOf(verdict), faultsOf(checker.check(routing)));
    EXPECT_NE(faultsOf(verdict), faultsBefore);
  }
}

TEST(Checker, CheckingAgainFindsAnOpenThatALargeNetGainsOrLoses) {
  constexpr Coord kPins = 300;
  constexpr Coord kStep = 300;
  Sketch s;
  s.design.die = {0, 0, kPins * kStep, 1000};
  for (Coord i = 0; i < kPins; ++i) s.pin(kA, {{kM1, moved({0, 0, 100, 100}, {i * kStep, 0})}});
  s.routed(kA, kM1, {0, 0, (kPins - 1) * kStep, 100});
  const std::vector<Shape> shapes = flatten(s.design);
  Checker checker(s.design, shapes);
  Routing routing = s.routing;
  Verdict verdict = checker.checkAgain(routing);
  EXPECT_EQ(markersOf(verdict.violations), none());

  const std::vector<OldWiring> before{{kA, routing[kA]}};
  routing[kA].patches.front().box.xlo = kStep;
  verdict = checker.recheck(before, verdict, routing);
  EXPECT_EQ(markersOf(checker.checkAgain(routing).violations),
            only(ViolationKind::kOpen, {0, 0, 100, 100}));
  EXPECT_EQ(markersOf(checker.checkAgain(s.routing).violations), none());
}

TEST(Checker, CheckingAgainGivesWhatAFreshCheckGives) {
  std::mt19937 random(5);
  const Sketch s = clutter(random);
  const std::vector<Shape> shapes = flatten(s.design);
  Checker checker(s.design, shapes);
  Routing routing = s.routing;
  auto before = markersOf(checker.checkAgain(routing).violations);
  for (int round = 0; round < 20; ++round) {
    for (size_t net = random() % 20; net < routing.size(); net += 20) {
      routing.at(net) = s.routing.at(net);
      Box& box = routing.at(net).patches.at(random() % 6).box;
      box = moved(box, {static_cast<Coord>(random() % 600) - 300, 0});
      if (random() % 4 == 0) routing.at(net) = {};
    }
    const auto markers = markersOf(checker.checkAgain(routing).violations);
    ASSERT_EQ(markers, markersOf(checker.check(routing).violations));
    EXPECT_NE(markers, std::exchange(before, markers));
  }
}

TEST(Checker, RegionsGiveWhatTheFullCheckGivesThere) {
  std::mt19937 random(3);
  const Sketch s = clutter(random);
  const std::vector<Shape> shapes = flatten(s.design);
  const Checker checker(s.design, shapes);
  const std::vector<Violation> all = checker.check(s.routing).violations;
  size_t compared = 0;
  for (int round = 0; round < 200; ++round) {
    std::vector<Box> regions(round % 5);
    for (Box& region : regions) {
      const Point at{static_cast<Coord>(random() % kField), static_cast<Coord>(random() % kField)};
      region = grown(boxOf(at), static_cast<Coord>(random() % 1500));
    }
    const Markers expected = markersOf(all, [&](const Violation& v) {
      return std::ranges::any_of(regions, [&](const Box& r) { return touches(r, v.box); });
    });
    ASSERT_EQ(markersOf(checker.checkRegions(s.routing, regions)), expected);
    compared += expected.size();
  }
  EXPECT_GT(compared, 1000);
}

TEST(Checker, GivesTheSameAtAnyThreadCount) {
  std::mt19937 random(4);
  const Sketch s = clutter(random);
  const int threads = omp_get_max_threads();
  omp_set_num_threads(1);
  const std::vector<Violation> serial = s.verdict().violations;
  omp_set_num_threads(5);
  const std::vector<Violation> parallel = s.verdict().violations;
  omp_set_num_threads(threads);
  ASSERT_EQ(markersOf(serial), markersOf(parallel));
  for (size_t i = 0; i < serial.size(); ++i) {
    ASSERT_EQ(serial[i].first.box, parallel[i].first.box);
    ASSERT_EQ(serial[i].second.box, parallel[i].second.box);
  }
}

TEST(Checker, JudgesTheInputsWiringLikeAddedWiring) {
  std::mt19937 random(5);
  Sketch s = clutter(random);
  const Markers added = markersOf(s.verdict().violations);
  for (int32_t net = 0; net < s.routing.count(); ++net) {
    s.design.nets[NetId{net}].wiring = s.routing[NetId{net}];
  }
  s.routing.clear();
  EXPECT_FALSE(added.empty());
  EXPECT_EQ(markersOf(s.verdict().violations), added);
}

TEST(Checker, MergesTheRailsOfALargeSupplyNet) {
  // Each rail is wide only as the union of two rows of small pieces.
  Sketch s(kM1, {"SPACINGTABLE PARALLELRUNLENGTH 0 5 WIDTH 0 0.1 0.1 WIDTH 0.15 0.1 0.3"});
  for (Coord y = 0; y < 30'000; y += 1000) {
    for (Coord x = 0; x < 10'000; x += 100) {
      s.fixed(kA, kM1, {x, y, x + 100, y + 100}).fixed(kA, kM1, {x, y + 100, x + 100, y + 200});
    }
  }
  EXPECT_EQ(s.with(kB, kM1, {0, 7499, 6000, 7599}).markers(),
            only(ViolationKind::kSpacing, {0, 7200, 6000, 7499}));
  EXPECT_EQ(s.with(kB, kM1, {0, 7500, 6000, 7600}).markers(), none());
}

TEST(Checker, NamesTheOwnersOfACellsShapes) {
  Sketch s;
  Macro macro;
  macro.size = {1000, 1000};
  macro.pins.push_back({"A", false, {{kM1, {0, 0, 100, 100}}}});
  macro.obstructions.push_back({kM1, {500, 0, 600, 100}});
  s.design.instances.add({"u1", s.design.tech.macros.add(macro), {0, 0}});
  std::vector<std::string> names;
  for (const Violation& v : s.routed(kB, kM1, {0, 0, 900, 100}).verdict().violations) {
    names.push_back(describeOwner(s.design, v.first) + " " + describeOwner(s.design, v.second));
  }
  EXPECT_THAT(names, testing::ElementsAre("net:b pin:u1/A", "net:b obstruction:u1"));
}

}  // namespace
}  // namespace mikami::sketch
