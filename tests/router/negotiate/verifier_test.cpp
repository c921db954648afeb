#include "router/negotiate/verifier.hpp"

#include <gmock/gmock.h>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// The record of one search along a single track of three cells.
class Verifier : public testing::Test {
 protected:
  static constexpr Coord kPitch = 100;
  /// Each of the two steps costs one more than its length.
  static constexpr Cost kCost = 2 * (kPitch + 1);
  static constexpr int kTargetCell = 2;

  Verifier() {
    Task task;
    task.net = NetId{0};
    task.outcome = Outcome::kChanged;
    task.box = {0, 0, 2 * kPitch, 0};
    task.words = windowSize(problem_.grid.view(), task.box).words();
    task.best = arrivalOf(kCost, kTargetCell);
    record_.tasks = {task};
    record_.nets.resize(1);
    record_.cells = {cell::kSourceLine, 0, cell::kTargetLine};
    record_.cells.resize(task.words);
    record_.offsets = {0};
  }

  int64_t verify() {
    Round round;
    round.costs = CostModel::forPitch(kPitch);
    return verifySearches(problem_, round, record_);
  }

  void expectRefusal(const std::string& message) {
    EXPECT_THAT([this] { verify(); }, ThrowsMessage<VerifyError>(HasSubstr(message)));
  }

  SearchRecord record_;

 private:
  static LayerPlan oneTrack() {
    LayerPlan plan{.layer = {}, .xs = {0, kPitch, 2 * kPitch}, .ys = {0}};
    plan.layer.pitch = kPitch;
    plan.layer.eastRate = 1U << CostModel::kRateShift;
    return plan;
  }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
  Problem problem_{.grid = GridPlan({oneTrack()})};  // Searches need no more of it.
#pragma GCC diagnostic pop
};

TEST_F(Verifier, AcceptsTheRightCost) { EXPECT_EQ(verify(), 1); }

TEST_F(Verifier, RefusesACostThatIsOffByOne) {
  record_.tasks[0].best = arrivalOf(kCost + 1, kTargetCell);
  expectRefusal("found cost 203, and the Lee router cost 202");
  record_.tasks[0].best = arrivalOf(kCost - 1, kTargetCell);
  expectRefusal("found cost 201");
}

TEST_F(Verifier, RefusesAMissedPath) {
  record_.tasks[0].best = kNoArrival;
  expectRefusal("found no path");
}

TEST_F(Verifier, RefusesAPathThroughABlockedElement) {
  record_.cells[1] = cell::blocking(cell::unit(Element::kEast));
  expectRefusal("the Lee router no path");
}

}  // namespace
}  // namespace mikami
