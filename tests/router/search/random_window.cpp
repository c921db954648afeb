#include "tests/router/search/random_window.hpp"

namespace mikami {
namespace {

/// The mean pitch of `randomLayers`.
constexpr Coord kPitch = 270;

/// Up to about a hundred cells a side, which is several words of a line mask.
Box randomDie(Random& random) {
  const Point low{random.between(-9000, 2000), random.between(-9000, 2000)};
  return boxOf(low, low + Point{random.between(1000, 16000), random.between(1000, 16000)});
}

}  // namespace

RandomWindow::RandomWindow(uint64_t seed)
    : random_(seed),
      die_(randomDie(random_)),
      grid_(randomLayers(random_, random_.between(1, 5), die_)) {
  Box box = die_;
  if (!oneIn(random_, 3)) box = randomBox(random_, die_);
  while (windowSize(grid_.view(), box).cells < 2) box = grown(box, kPitch);
  // A back end hands out used memory.
  memory_.assign(windowSize(grid_.view(), box).words(), 0x5a5a5a5aU);
  window_.frame(grid_.view(), box, memory_.data());
  chooseCosts();
  fillCells();
  window_.targetBox = emptyBox();
  window_.targetLowest = kMaxGridLayers;
  for (const bool isTarget : {false, true}) {
    for (int ends = random_.between(1, 3); ends > 0; --ends) addEnd(isTarget);
  }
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
  const int index = random_.between(0, window_.cellCount() - 1);
  const Place place = window_.placeOf(index);
  if (oneIn(random_, 2)) {
    addLine(place, isTarget);
    return;
  }
  // Several access points may share a cell.
  for (int count = random_.between(1, 2); count > 0; --count) {
    const auto cost = static_cast<Cost>(random_.between(1, 20 * kPitch));
    gates_.push_back({.cell = index,
                      .cost = cost,
                      .access = static_cast<int32_t>(gates_.size()),
                      .isTarget = isTarget});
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
  window_.targetLowest = std::min(window_.targetLowest, place.layer);
  window_.targetHighest = std::max(window_.targetHighest, place.layer);
}

}  // namespace mikami
