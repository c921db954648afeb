#pragma once

#include "router/negotiate/nomination.hpp"
#include "router/negotiate/tile_lists.hpp"

namespace mikami {

/// A listed figure, less the sides that more metal of its net runs past.
MIKAMI_HD inline Figure outlined(const State& state, const NetFigure& item) {
  const Box& box = item.figure.box;
  uint8_t passed = 0;
  forEachListed(SerialTeam{}, state, item.figure.layer, box, [&](const TileEntry& entry) {
    const Box& other = entry.item.figure.box;
    if (entry.item.net == item.net && touches(other, box)) passed |= side::passedBy(other, box);
  });
  return buried(item.figure, passed);
}

/// True if a figure breaks a rule against a listed one of another net. Its own sides must be known.
MIKAMI_HD inline bool clashesWithListed(const State& state, const Figure& figure,
                                        const NetFigure& other) {
  const FigureRules& rules = state.grid.rulesOf(figure.layer);
  return tooClose(rules, figure, other.figure, parallelRunLength(figure.box, other.figure.box)) ||
         (endsClash(rules, figure, other.figure) &&
          endsClash(rules, figure, outlined(state, other)));
}

MIKAMI_HD inline bool isGapClosed(const State& state, const NetFigure& a, const NetFigure& b) {
  bool isClosed = false;
  forEachListed(SerialTeam{}, state, a.figure.layer, between(a.figure.box, b.figure.box),
                [&](const TileEntry& filler) {
                  isClosed =
                      isClosed || (filler.item.net == a.net && filler.item.figure.isMetal() &&
                                   closesGap(filler.item.figure.box, a.figure.box, b.figure.box));
                });
  return isClosed;
}

/// True if corner spacing, which exempts line ends, is broken between two bends.
MIKAMI_HD inline bool bendsClash(const State& state, const NetFigure& a, const NetFigure& b) {
  const FigureRules& rules = state.grid.rulesOf(a.figure.layer);
  if (rules.cornerExemptWidth == 0 || !cornersAreClose(rules, a.figure, b.figure)) return false;
  const Figure first = outlined(state, a);
  const Figure second = outlined(state, b);
  const auto bends = [](const Figure& f) {
    const int flanks = f.box.dx() > f.box.dy() ? side::kVerticalEnds : side::kHorizontalEnds;
    return (f.bare & flanks) != flanks;
  };
  return bends(first) && bends(second) && cornersAreClose(rules, first, second);
}

/// True if two listed figures break a rule.
MIKAMI_HD inline bool isConflict(const State& state, const NetFigure& a, const NetFigure& b) {
  const FigureRules& rules = state.grid.rulesOf(a.figure.layer);
  const Box& first = a.figure.box;
  const Box& second = b.figure.box;
  if (b.role == kFixedRole) {
    // The grid keeps default wires away from fixed shapes.
    return a.net != b.net && closerThan(first, second, a.figure.clearance);
  }
  if (a.net != b.net) {
    if (tooClose(rules, a.figure, b.figure, parallelRunLength(first, second))) return true;
  } else {
    if (!a.figure.isMetal() || !b.figure.isMetal()) return false;
    if ((rules.isCut ? first == second : touches(first, second))) return false;
    if (tooCloseWithinNet(rules, a.figure, b.figure))
      return rules.isCut || !isGapClosed(state, a, b);
  }
  if (bendsClash(state, a, b)) return true;
  return endsClash(rules, a.figure, b.figure) &&
         endsClash(rules, outlined(state, a), outlined(state, b)) &&
         (a.net != b.net || !isGapClosed(state, a, b));
}

/// Has the strand of the design's net rerouted that lies nearest to the place complained of.
MIKAMI_HD inline void passOn(const State& state, Complaint complaint) {
  constexpr int kSlackInPitches = 4;  // The checker may point at metal merged with the figure.
  const Box zone = grown(boxOf(complaint.at), kSlackInPitches * state.pitch);
  std::pair<Coord, NetId> nearest{Coord{kMaxCoord}, complaint.net};
  forEachListed(SerialTeam{}, state, complaint.layer, zone, [&](const TileEntry& entry) {
    const NetFigure& item = entry.item;
    if (item.net != complaint.net || item.strand == NetId::kNone) return;
    const Coord distance = manhattan(complaint.at, clamped(complaint.at, item.figure.box));
    if (distance < nearest.first || (distance == nearest.first && item.strand < nearest.second)) {
      nearest = {distance, item.strand};
    }
  });
  complaint.net = nearest.second;
  nominate(state, complaint);
}

/// Two nets may take turns for ever at a place where a third, which is in no conflict, has to move.
MIKAMI_HD inline void stirNeighbours(const State& state, LayerId layer, Point at) {
  constexpr int kReachInPitches = 3;  // The pins next to those at fault.
  const Box zone = grown(boxOf(at), kReachInPitches * state.pitch);
  forEachListed(SerialTeam{}, state, layer, zone, [&](const TileEntry& entry) {
    const NetFigure& item = entry.item;
    if (item.strand == NetId::kNone || !touches(item.figure.box, zone) ||
        hashOf(indexOf(item.strand), state.round.number) % state.round.stirsOneIn != 0) {
      return;
    }
    nominate(state, {item.strand, layer, clamped(at, item.figure.box)});
  });
}

/// Looks for the figures that one clashes with, and for each has one of the two nets rerouted.
/// Returns true if there are any. A figure that has been removed since has none.
template <class Team>
MIKAMI_HD bool findConflicts(const Team& team, const State& state, const NetFigure& item) {
  const Figure& figure = item.figure;
  if (item.round != state.round.number) {
    bool isListed = false;
    forEachListed(team, state, figure.layer, boxOf(figure.box.low()), [&](const TileEntry& entry) {
      isListed = isListed || (isSameFigure(entry.item, item) && entry.item.round == item.round);
    });
    if (!team.any(isListed)) return false;
  }

  const FigureRules& rules = state.grid.rulesOf(figure.layer);
  const Box zone = grown(figure.box, reachOf(rules, figure));
  bool found = false;
  forEachListed(team, state, figure.layer, zone, [&](const TileEntry& entry) {
    const NetFigure& other = entry.item;
    if (!touches(zone, other.listedBox()) || !isConflict(state, item, other)) return;
    found = true;
    // If both nets gave way at once, they might well meet again.
    const auto lot = [&](const NetFigure& f) {
      return hashOf(state.round.number, indexOf(f.strand), f.role,
                    f.figure.box.xlo + f.figure.box.ylo);
    };
    const NetFigure& loser = other.strand == NetId::kNone || lot(item) < lot(other) ? item : other;
    const bool isFlaw = other.net == item.net || !clash(rules, figure, other.figure);
    const Point at = between(figure.box, other.figure.box).centre();
    nominate(state, {loser.strand, figure.layer, clamped(at, loser.figure.box), isFlaw});
    if (state.round.stirsOneIn > 0 && other.net != item.net)
      stirNeighbours(state, figure.layer, at);
  });
  return team.any(found);
}

}  // namespace mikami
