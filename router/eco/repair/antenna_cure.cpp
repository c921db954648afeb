#include "router/eco/repair/antenna_cure.hpp"

namespace mikami {
namespace {

/// A hop may leave too much metal on the next layer; what is left after so many needs a diode.
constexpr int kMostTries = 4;
/// Room for the vias of a hop, on each side of the fence.
constexpr Coord kHopInPitches = 3;

}  // namespace

std::vector<Antenna> AntennaCure::newOnesIn(const Verdict& verdict) const {
  std::vector<Antenna> antennas;
  std::ranges::copy_if(verdict.antennas, std::back_inserter(antennas), [this](const Antenna& now) {
    auto was = std::ranges::lower_bound(old_, now.net, {}, &Antenna::net);
    while (was != old_.end() && was->net == now.net && was->gate != now.gate) ++was;
    return was == old_.end() || was->net != now.net;
  });
  return antennas;
}

void AntennaCure::addJobs(const Verdict& verdict, NetJobs& jobs) {
  const std::vector<Antenna> antennas = newOnesIn(verdict);
  if (antennas.empty() || ++tries_ > kMostTries) return;
  const Design& design = ground_.layout.design();
  Routing routing(design.nets.size());
  for (const Antenna& antenna : antennas) routing[antenna.net] = design.nets[antenna.net].wiring;
  const Coord room = kHopInPitches * ground_.frame.grid.pitch();
  for (const Complaint& crossing : hops_.fenceIn(antennas, routing)) {
    jobs[crossing.net].places.push_back({LayerId::kNone, grown(boxOf(crossing.at), room)});
  }
}

}  // namespace mikami
