#include "tests/router/search/random_window.hpp"

namespace mikami {
namespace {

/// The mean pitch of `randomLayers`.
constexpr Coord kPitch = 270;
constexpr int kPlainShift = 8;
constexpr Coord kPlainStep = 1 << kPlainShift;

/// Up to about a hundred cells a side, which is several words of a line mask.
Box randomDie(Random& random) {
  const Point low{random.between(-9000, 2000), random.between(-9000, 2000)};
  return boxOf(low, low + Point{random.between(1000, 16000), random.between(1000, 16000)});
}

/// Two layers of the same cells, one unit of cost apart.
std::vector<LayerPlan> plainLayers(const Box& die) {
  LayerPlan plan;
  for (Coord x = die.xlo; x <= die.xhi; x += kPlainStep) plan.xs.push_back(x);
  for (Coord y = die.ylo; y <= die.yhi; y += kPlainStep) plan.ys.push_back(y);
  plan.layer.eastRate = plan.layer.northRate = 1U << CostModel::kRateShift;
  return {plan, plan};
}

}  // namespace

RandomWindow::RandomWindow(uint64_t seed)
    : random_(seed),
      layout_{static_cast<StateMemory>(seed / 3 % 3), seed % 3 == 0},
      die_(randomDie(random_)),
      grid_(layout_.isPlain ? plainLayers(die_)
                            : randomLayers(random_, random_.between(1, 5), die_)) {
  Box box = die_;
  if (!oneIn(random_, 3)) box = randomBox(random_, die_);
  while (windowSize(grid_.view(), box).cells < 2) box = grown(box, kPitch);
  // A back end hands out used memory.
  memory_.assign(windowSize(grid_.view(), box, layout_).words(), 0x5a5a5a5aU);
  window_.frame(grid_.view(), box, memory_.data(), layout_);
  if (layout_.isPlain) {
    fillPlainCells();
  } else {
    chooseCosts();
    fillCells();
  }
  for (int index = 0; index < window_.cellCount(); ++index) {
    const Place place = window_.placeOf(index);
    if (place.column >= window_.layers[place.layer].width) window_.cells[index] = 0;
  }
  window_.targetBox = emptyBox();
  for (const bool isTarget : {false, true}) {
    for (int ends = random_.between(1, 3); ends > 0; --ends) addEnd(isTarget);
  }
  // It is only a guess, and may be far too low or too high.
  if (oneIn(random_, 2)) window_.likelyCost = random_.between(0, 20) * window_.costs.via;
  if (oneIn(random_, 2)) window_.likelyDetour = random_.between(1, 5) * window_.costs.via;
  window_.gates = gates_.data();
  window_.gateCount = static_cast<int32_t>(gates_.size());
}

void RandomWindow::chooseCosts() {
  CostModel& costs = window_.costs;
  costs = CostModel::forPitch(kPitch);
  // Bare lengths make many paths equally cheap, which is where searches could disagree.
  if (oneIn(random_, 3)) return;
  costs.conflict = random_.between(0, 200) * costs.pitch;
  costs.conflictPerHistory = random_.between(0, 4) * costs.pitch;
  costs.history = random_.between(0, 2) * costs.pitch;
  costs.flaw = random_.between(0, 8) * costs.pitch;
  costs.offGuideRate = random_.between(0, 8);
}

void RandomWindow::fillPlainCells() {
  const auto penalty = [this] {
    return static_cast<Cost>(oneIn(random_, 4) ? 0 : random_.between(1, 50));
  };
  window_.costs = {.lengthShift = kPlainShift,
                   .via = penalty(),
                   .bend = penalty(),

                   .grainBits = 0};
  const int32_t wallPercent = random_.between(0, 60);
  const int32_t dearest = oneIn(random_, 2) ? 1 : 30;
  for (int index = 0; index < window_.cellCount(); ++index) {
    window_.cells[index] = random_.between(1, dearest) | (oneIn(random_, 20) ? plain::kTaken : 0) |
                           (random_.between(0, 99) < wallPercent ? plain::kWall : 0);
  }
}

Place RandomWindow::randomPlace() {
  while (true) {
    const Place place = window_.placeOf(random_.between(0, window_.cellCount() - 1));
    if (place.column < window_.layers[place.layer].width) return place;
  }
}

void RandomWindow::fillCells() {
  // Around a half, the free elements stop forming one network.
  const int32_t blockedPercent = random_.between(0, 55);
  const int32_t contestedPercent = random_.between(0, 60);
  const auto happens = [this](int32_t percent) { return random_.between(0, 99) < percent; };
  for (int index = 0; index < window_.cellCount(); ++index) {
    Cell word = oneIn(random_, 2) ? cell::kInGuide : 0;
    for (int element = 0; element < kElementCount; ++element) {
      const Cell unit = cell::unit(static_cast<Element>(element));
      if (happens(contestedPercent)) word += unit * random_.between(1, cell::kSaturated);
      if (happens(blockedPercent)) word |= cell::blocking(unit);
    }
    for (int fights = happens(contestedPercent) ? random_.between(1, 8) : 0; fights > 0; --fights) {
      word = cell::withMoreHistory(word, oneIn(random_, 4));
    }
    window_.cells[index] = word;
  }
}

void RandomWindow::addEnd(bool isTarget) {
  const Place place = randomPlace();
  const int index = window_.indexOf(place);
  if (oneIn(random_, 2)) {
    addLine(place, isTarget);
    return;
  }
  // Several access points may share a cell.
  for (int count = random_.between(1, 2); count > 0; --count) {
    const auto cost = static_cast<Cost>(random_.between(1, layout_.isPlain ? 20 : 20 * kPitch));
    gates_.push_back({.cell = index,
                      .cost = cost,
                      .access = static_cast<int32_t>(gates_.size()),
                      .isTarget = isTarget,
                      .isContested = oneIn(random_, 8)});
  }
  window_.cells[index] |= cell::kPinGate;
  if (isTarget) noteTarget(place);
}

void RandomWindow::addLine(Place place, bool isTarget) {
  const WindowLayer& layer = window_.layers[place.layer];
  const bool isVertical = oneIn(random_, 2);
  const Cell marks =
      (isTarget ? cell::kTargetLine : cell::kSourceLine) | (isVertical ? cell::kLineIsVertical : 0);
  for (int left = random_.between(1, 10);
       left > 0 && place.column < layer.width && place.row < layer.height; --left) {
    window_.cells[window_.indexOf(place)] |= marks;
    if (isTarget) noteTarget(place);
    ++(isVertical ? place.row : place.column);
  }
}

void RandomWindow::noteTarget(Place place) {
  window_.targetBox = hull(window_.targetBox, boxOf(window_.pointOf(place)));
}

}  // namespace mikami
