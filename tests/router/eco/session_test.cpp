#include "router/eco/session.hpp"

#include <gmock/gmock.h>
#include <omp.h>

#include "docs/examples/try_buffer.hpp"
#include "io/def/edited_def.hpp"
#include "io/report/drc_report.hpp"
#include "router/model/errors.hpp"
#include "tests/support/routed_design.hpp"
#include "tools/generate/seeded_changes.hpp"

namespace mikami {
namespace {

using generate::ChangeKind;
using generate::SeededChanges;
using testing::IsEmpty;

constexpr int kChangeKinds = static_cast<int>(ChangeKind::kBlockage) + 1;

Verdict fullCheck(const Design& design) { return Checker(design, flatten(design)).check({}); }

/// The kind, layer, box and owners of each, whatever their order.
std::multiset<std::string> markersOf(const Design& design, const Verdict& verdict) {
  std::multiset<std::string> markers;
  for (const Violation& v : verdict.violations) {
    const std::set owners{describeOwner(design, v.first), describeOwner(design, v.second)};
    markers.insert(std::string(nameOf(v.kind)) + describePlace(design.tech, v.layer, v.box) +
                   *owners.begin() + *owners.rbegin());
  }
  return markers;
}

class Session : public testing::Test {
 protected:
  [[nodiscard]] std::string text() const { return editedDefText(loaded_, eco_.design()); }

  void expectAsLoaded() const {
    const Design& design = eco_.design();
    ASSERT_EQ(design.nets.size(), loaded_.design.nets.size());
    EXPECT_EQ(design.instances.size(), loaded_.design.instances.size());
    for (size_t i = 0; i < design.nets.size(); ++i) {
      EXPECT_EQ(design.nets.at(i).pins, loaded_.design.nets.at(i).pins);
      EXPECT_EQ(design.nets.at(i).specialPins, loaded_.design.nets.at(i).specialPins);
    }
    EXPECT_TRUE(text() == loaded_.source.text);
    EXPECT_THAT(eco_.verdict().violations, IsEmpty());
  }

  LoadedDesign loaded_ = routedGeneratedDesign(300);
  EcoSession eco_{loaded_.design};
};

TEST_F(Session, LeavesACleanDesignAsItIs) {
  const EcoResult result = eco_.reroute();
  EXPECT_TRUE(result.isClean);
  EXPECT_THAT(result.changes, IsEmpty());
  EXPECT_EQ(result.searches, 0);
  expectAsLoaded();
}

TEST_F(Session, StaysCleanOverFiftyChanges) {
  SeededChanges changes(eco_, 1);
  for (int i = 0; i < 50; ++i) {
    SCOPED_TRACE(i);
    changes.make(static_cast<ChangeKind>(i % kChangeKinds));
    ASSERT_TRUE(eco_.reroute().isClean);
    ASSERT_THAT(markersOf(eco_.design(), fullCheck(eco_.design())), IsEmpty());
    eco_.commit();
  }
  const Design readBack = parseInGeneratedTechnology(text()).design;
  EXPECT_GT(readBack.nets.size(), loaded_.design.nets.size());
  EXPECT_EQ(readBack.blockages.size(), eco_.design().blockages.size());
  EXPECT_THAT(markersOf(readBack, fullCheck(readBack)), IsEmpty());
}

TEST_F(Session, ReportsExactlyTheNetsThatChanged) {
  SeededChanges changes(eco_, 2);
  changes.touch(40);
  const EcoResult result = eco_.reroute();
  ASSERT_TRUE(result.isClean);
  EXPECT_LE(result.changes.size(), changes.touched().size() * 3 / 2);
  auto change = result.changes.begin();
  for (int32_t i = 0; i < eco_.design().nets.count(); ++i) {
    const Wiring before =
        i < loaded_.design.nets.count() ? loaded_.design.nets.at(i).wiring : Wiring{};
    const Wiring& after = eco_.design().nets.at(i).wiring;
    if (before == after) continue;
    ASSERT_NE(change, result.changes.end());
    EXPECT_EQ(change->net, NetId{i});
    EXPECT_EQ(change->before.length, sizeOf(before).length);
    EXPECT_EQ(change->after.vias, std::ssize(after.vias));
    ++change;
  }
  EXPECT_EQ(change, result.changes.end());
}

TEST_F(Session, UndoRestoresAllAndLeavesNoTrace) {
  const auto changeWith = [this](uint64_t seed) {
    SeededChanges(eco_, seed).touch(40);
    EXPECT_TRUE(eco_.reroute().isClean);
    return text();
  };
  const std::string first = changeWith(3);
  ASSERT_FALSE(first == loaded_.source.text);
  eco_.undo();
  expectAsLoaded();
  changeWith(4);
  eco_.removeCell(eco_.cell("u7"));
  eco_.undo();
  expectAsLoaded();
  EXPECT_TRUE(changeWith(3) == first);

  eco_.commit();
  changeWith(5);
  eco_.undo();
  EXPECT_TRUE(text() == first);
}

TEST_F(Session, GivesTheSameBytesAtAnyThreadCount) {
  const int threads = omp_get_max_threads();
  std::set<std::string> texts;
  for (const int count : {1, 3}) {
    omp_set_num_threads(count);
    SeededChanges(eco_, 6).touch(30);
    EXPECT_TRUE(eco_.reroute().isClean);
    texts.insert(text());
    eco_.undo();
  }
  omp_set_num_threads(threads);
  EXPECT_EQ(texts.size(), 1);
}

/// With every net frozen the damage stays, so that there is something to compare.
TEST_F(Session, ChecksLocallyWhatAFullCheckFinds) {
  EcoOptions options;
  for (int32_t i = 0; i < loaded_.design.nets.count(); ++i)
    options.limits.frozenNets.push_back(NetId{i});
  EcoSession eco(loaded_.design, options);
  generate::Random random(7);
  for (int i = 0; i < 40; ++i) {
    SCOPED_TRACE(i);
    const InstanceId cell{random.between(0, 20)};
    const Point to =
        eco.design().instances[cell].at + Point{random.between(-60, 60), random.between(-60, 60)};
    eco.moveCell(cell, to, Orientation::kFS);
    if (i % 4 == 0) eco.addBlockage(LayerId{2}, {to.x, to.y, to.x + 500, to.y + 500});
    if (i % 5 == 0) eco.connect({cell, 0}, NetId{i});
    EXPECT_THAT(eco.reroute().changes, IsEmpty());
    ASSERT_EQ(markersOf(eco.design(), eco.verdict()),
              markersOf(eco.design(), fullCheck(eco.design())));
  }
  EXPECT_GT(eco.verdict().violations.size(), 40);
}

TEST_F(Session, RemovesTheWireToACellThatIsGone) {
  const NetId net = eco_.net("n0");
  ASSERT_EQ(eco_.design().nets[net].pins.size(), 2);
  eco_.removeCell(eco_.design().nets[net].pins.back().instance);
  EXPECT_TRUE(eco_.reroute().isClean);
  EXPECT_TRUE(eco_.design().nets[net].wiring.empty());
  const Design readBack = parseInGeneratedTechnology(text()).design;
  EXPECT_EQ(readBack.instances.size() + 1, loaded_.design.instances.size());
  EXPECT_THAT(markersOf(readBack, fullCheck(readBack)), IsEmpty());
}

TEST_F(Session, RefusesEditsThatMakeNoSense) {
  const InstanceId cell = eco_.cell("u0");
  const MacroId buffer = eco_.macro("BUF");
  const Point at = eco_.design().instances[cell].at;
  EXPECT_THROW(static_cast<void>(eco_.cell("nobody")), InputError);
  EXPECT_THROW(static_cast<void>(eco_.macro("")), InputError);
  EXPECT_THROW(static_cast<void>(eco_.pin(cell, "Z")), InputError);
  EXPECT_THROW(eco_.addCell("u1", buffer, at, Orientation::kN), InputError);
  EXPECT_THROW(eco_.addCell("two words", buffer, at, Orientation::kN), InputError);
  EXPECT_THROW(eco_.addNet("n0"), InputError);
  EXPECT_THROW(eco_.moveCell(cell, {-1000, 0}, Orientation::kN), InputError);
  EXPECT_THROW(eco_.moveCell(InstanceId{1'000'000}, at, Orientation::kN), InputError);
  EXPECT_THROW(eco_.resizeCell(eco_.cell("u18"), buffer), InputError);
  EXPECT_THROW(eco_.connect({cell, 99}, NetId{0}), InputError);
  EXPECT_THROW(eco_.connect({cell, 0}, NetId::kNone), InputError);
  EXPECT_THAT(eco_.reroute().changes, IsEmpty());
  expectAsLoaded();

  eco_.removeCell(cell);
  EXPECT_THROW(eco_.moveCell(cell, at, Orientation::kN), InputError);
  EXPECT_NE(eco_.addCell("u0", buffer, at, Orientation::kN), cell);
}

TEST_F(Session, RunsTheExampleOfTheDocs) {
  const PinRef sink = eco_.design().nets[eco_.net("n0")].pins.back();
  const Point at = generate::Rows(eco_.design()).gapNear({10000, 1800}, 600).value().at;
  ASSERT_EQ(at.y, 1800);
  EXPECT_FALSE(tryBuffer(eco_, sink, at, -1'000'000));
  expectAsLoaded();
  EXPECT_TRUE(tryBuffer(eco_, sink, at, 1'000'000));
  EXPECT_NE(eco_.netOf(sink), eco_.net("n0"));
  EXPECT_THAT(fullCheck(eco_.design()).violations, IsEmpty());
}

}  // namespace
}  // namespace mikami
