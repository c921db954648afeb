#include "router/search/serial_mikami.hpp"

#include <algorithm>
#include <span>

#include "router/search/serial_search.hpp"

namespace mikami {

void SerialMikami::start(Window& window, Place place, int side, int level,
                         std::vector<Place>& marked) {
  const int index = window.indexOf(place);
  Mark& word = window.labels[index];
  ++cellsVisited_;
  if (word == mark::kNone) marked.push_back(place);
  if (mark::isOf(word, 1 - side)) {
    window.best = std::min(window.best, meetingAt(window, index, level + mark::levelOf(word)));
  }
  word = std::min(word, mark::startOf(side, level));
}

template <Move Direction>
void SerialMikami::draw(Window& window, Place from, int side, int level) {
  constexpr Element kAlong = elementOf(Direction);
  constexpr bool kRises = Direction == Move::kEast || Direction == Move::kNorth;
  const Mark own = mark::of(side, level) | mark::direction(kAlong);
  const Cell closing = closingBits(window, kAlong);
  const int stride = (kAlong == Element::kEast ? 1 : window.layers[from.layer].stride);
  const Cell* cells = window.cells;
  int index = window.indexOf(from);
  for (Place at = from; window.leads(at, Direction, at);) {
    index += kRises ? stride : -stride;
    const int low = kRises ? index - stride : index;
    if (!isOpen(cells[low], cells[low + stride], closing)) return;
    Mark& word = window.labels[index];
    ++cellsVisited_;
    if (word == mark::kNone) {
      word = own;
      level_.push_back(at);
    } else if (mark::isOf(word, 1 - side)) {
      const int bends = level + mark::lineLevel(word, kAlong);
      window.best = std::min(window.best, meetingAt(window, index, bends));
      return;
    } else if (mark::isAt(word, side, level)) {
      if ((word & own) == own) return;  // It is a start, or the line was drawn from the next one.
      word |= own;
    } else if (mark::startsLine(word, side, level, kAlong)) {
      return;
    }
  }
}

template <Move Back, Move Ahead>
void SerialMikami::drawLines(Window& window, const std::vector<Place>& from, size_t count, int side,
                             int level) {
  for (size_t i = 0; i < count; ++i) {
    const Place place = from[i];  // `from` may be the list that grows.
    if (!mark::startsLine(window.labels[window.indexOf(place)], side, level, elementOf(Back)))
      continue;
    const size_t before = level_.size();
    draw<Back>(window, place, side, level);
    draw<Ahead>(window, place, side, level);
    if (level_.size() == before) continue;
    ++linesDrawn_;
    if (onLine) onLine(static_cast<int>(level_.size() - before));
  }
}

void SerialMikami::grow(Window& window, int side, int level) {
  std::vector<Place>& last = lastLevel_[side];
  level_.clear();
  if (level == 0) level_.swap(last);
  for (const Place from : last) {
    Place to;
    if (leadsOpenly(window, window.cells, from, Move::kDown, to))
      start(window, to, side, level, level_);
    if (leadsOpenly(window, window.cells, from, Move::kUp, to))
      start(window, to, side, level, level_);
  }
  const size_t starts = level_.size();
  if (window.best != kNoArrival) return;
  ++levelsGrown_;
  drawLines<Move::kSouth, Move::kNorth>(window, last, last.size(), side, level);
  drawLines<Move::kSouth, Move::kNorth>(window, level_, starts, side, level);
  if (window.best != kNoArrival) return;
  drawLines<Move::kWest, Move::kEast>(window, last, last.size(), side, level);
  drawLines<Move::kWest, Move::kEast>(window, level_, starts, side, level);
  last.swap(level_);
}

void SerialMikami::run(Window& window) {
  std::fill_n(window.labels, window.cellCount(), mark::kNone);
  for (std::vector<Place>& cells : lastLevel_) cells.clear();
  const auto seed = [&](int index, int side) {
    start(window, window.placeOf(index), side, 0, lastLevel_[side]);
  };
  forEachMarkedCell(window, cell::kSourceLine | cell::kTargetLine, [&](int index) {
    if ((window.cells[index] & cell::kSourceLine) != 0) seed(index, mark::kSource);
    if ((window.cells[index] & cell::kTargetLine) != 0) seed(index, mark::kTarget);
  });
  for (const Gate& gate : std::span(window.gates, window.gateCount)) {
    if (!gate.isContested) seed(gate.cell, gate.isTarget ? mark::kTarget : mark::kSource);
  }
  for (int turn = 0; turn < 2 * kMostLevels; ++turn) {
    if (window.best != kNoArrival || lastLevel_[turn % 2].empty()) return;
    grow(window, turn % 2, turn / 2);
  }
}

}  // namespace mikami
