#include "router/eco/repair/repair.hpp"

#include <utility>

#include "router/eco/repair/antenna_cure.hpp"
#include "router/eco/repair/put_back.hpp"
#include "router/eco/wires/pruner.hpp"
#include "router/eco/wires/wire_edits.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A repair gives up after this many attempts in a row with no gain, or this many in all.
constexpr int kPatience = 10;
constexpr int kMostAttempts = 40;
/// A site's margin around its links, in pitches: that of a search window, and more in each attempt.
constexpr int64_t kFirstMargin = 8;
constexpr int64_t kMarginPerAttempt = 2;
/// After each attempt that left a net open, the margin of its links is four times as wide.
constexpr int kMarginBitsPerFailure = 2;
constexpr int kMostFailures = 8;
/// Rounds of negotiation without gain. A conflict with an old wire may never end, and is left to
/// the next attempt.
constexpr int kFirstRounds = 3;
constexpr int kRoundsPerAttempt = 4;
/// Most changes are done before this attempt, and never pay for a checker in each site.
constexpr int kFirstCheckedAttempt = 2;

class Repair {
 public:
  Repair(const Workbench& bench, Backend* backend)
      : bench_(bench),
        ground_(bench.ground),
        design_(bench.layout.design()),
        backend_(backend),
        antennas_(ground_, bench.findings.verdict()) {}

  RepairResult run(NetJobs jobs) {
    const Workbench::State first = bench_.save();
    std::optional<Workbench::State> best;
    std::pair<size_t, size_t> fewest;
    int attempt = 0;
    for (int sinceGain = 0; sinceGain < kPatience && attempt < kMostAttempts; ++sinceGain) {
      chooseRipUps(ground_, bench_.findings.fresh(), result_.nets, attempt, jobs);
      // A violation that cannot be mended must not keep the antennas waiting for ever.
      if (jobs.empty() || attempt >= kFirstCheckedAttempt) {
        antennas_.addJobs(bench_.findings.verdict(), jobs);
      }
      if (jobs.empty() || (attempt > 0 && isStopped())) break;
      make(std::exchange(jobs, {}), attempt++);
      if (!best || faults() < fewest) {
        best = bench_.save();
        fewest = faults();
        sinceGain = 0;
      }
    }
    if (best) {
      bench_.restore(*best);
      putBack(bench_, result_.nets, first.findings.verdict());
      if (bench_.weight() > first.weight) bench_.restore(first);
    }
    return std::move(result_);
  }

 private:
  /// Violations weigh more than any number of antennas.
  [[nodiscard]] std::pair<size_t, size_t> faults() const {
    return {bench_.weight(), antennas_.newOnesIn(bench_.findings.verdict()).size()};
  }

  bool isStopped() {
    result_.effort.wasStopped = bench_.options.shouldStop && bench_.options.shouldStop();
    return result_.effort.wasStopped;
  }

  /// One attempt: rips up, links the pieces, prunes and checks.
  void make(const NetJobs& jobs, int attempt) {
    std::vector<NetId> nets;
    for (const auto& [net, job] : jobs) {
      nets.push_back(net);
      if (!result_.nets.contains(net)) result_.nets[net] = {job.reason, design_.nets[net].wiring};
    }
    std::vector<LinkPlan> plans(nets.size());
    shareOut(std::ssize(nets), kMendedNetsPerChunk, [&](int, int32_t i) {
      const Wiring left = withoutMetalAt(design_.tech, design_.nets[nets[i]], ground_.limits,
                                         jobs.at(nets[i]).places);
      plans[i] = planLinks(design_, nets[i], left, ground_.limits, ground_.frame);
    });
    const size_t mark = bench_.layout.mark();
    Wirings wirings = link(nets, plans, attempt);
    bench_.layout.rollBack(mark);
    bench_.setAndCheck(std::move(wirings));
    if (bench_.options.onProgress) {
      bench_.options.onProgress({"repair", attempt + 1, std::ssize(bench_.findings.fresh())});
    }
  }

  void addMargin(Link& link, int attempt) {
    TakenNet& net = result_.nets.at(link.net);
    const int64_t margin = (kFirstMargin + attempt * kMarginPerAttempt) * ground_.frame.grid.pitch()
                           << (std::min(net.failures, kMostFailures) * kMarginBitsPerFailure);
    const Box room = overlap(hull(design_.die, link.box), ground_.limits.region());
    link.box =
        overlap(grown(link.box, static_cast<Coord>(std::min<int64_t>(margin, kMaxCoord))), room);
    net.hadAllRoom = net.hadAllRoom && link.box == room;
  }

  /// Returns the nets' whole wirings, and leaves the layout with what they kept.
  Wirings link(const std::vector<NetId>& nets, std::vector<LinkPlan>& plans, int attempt) {
    std::vector<Link> links;
    Wirings wirings;
    for (size_t i = 0; i < nets.size(); ++i) {
      wirings.emplace_back(nets[i], plans[i].kept);
      bench_.layout.setWiring(nets[i], std::move(plans[i].kept));
      TakenNet& taken = result_.nets.at(nets[i]);
      taken.hadAllRoom = true;
      taken.landings.clear();
      for (Link& link : plans[i].links) {
        addMargin(link, attempt);
        for (const Landing& landing : link.landings) {
          if (!landing.wires.empty()) taken.landings.push_back(landing.at);
        }
        links.push_back(std::move(link));
      }
    }
    std::vector<NetId> changed;
    for (const auto& [net, taken] : result_.nets) changed.push_back(net);
    const SiteOrders orders{changed, antennas_.fences(), kFirstRounds + attempt * kRoundsPerAttempt,
                            attempt < kFirstCheckedAttempt ? 0 : attempt};
    const NewWires added = bench_.router.route(gatherSites(std::move(links)), orders, backend_);
    addEffort(added.effort, result_.effort);
    for (const auto& [net, more] : added.byNet) {
      Wiring& wiring = wirings[std::ranges::lower_bound(nets, net) - nets.begin()].second;
      wiring.insert(wiring.count(), more);
    }
    // A stub that negotiation drew may be what keeps a line's end clear of another.
    const bool keepsStubs = attempt > kFirstCheckedAttempt && attempt % 2 == 1;
    shareOut(std::ssize(wirings), kMendedNetsPerChunk, [&](int, int32_t i) {
      pruneIfWhole(wirings[i].first, wirings[i].second, keepsStubs);
    });
    return wirings;
  }

  /// The pieces of a net that is still open are worth keeping for the next attempt.
  void pruneIfWhole(NetId net, Wiring& wiring, bool keepsNewWires) {
    const WiringCount old = design_.nets[net].wiring.count();
    WireGraph graph = graphOf(design_, net, wiring, ground_.limits, old);
    if (graph.isWhole()) {
      Pruner pruner(design_, net, wiring, graph);
      if (keepsNewWires) pruner.holdWiresFrom(old.wires);
      wiring = pruner.prune(ground_.limits, ground_.frame.rules);
      result_.nets.at(net).hadAllRoom = false;
    } else {
      ++result_.nets.at(net).failures;
    }
  }

  const Workbench& bench_;
  const Ground& ground_;
  const Design& design_;
  Backend* backend_;
  AntennaCure antennas_;
  RepairResult result_;
};

}  // namespace

RepairResult repair(const Workbench& bench, NetJobs jobs, Backend* backend) {
  return Repair(bench, backend).run(std::move(jobs));
}

}  // namespace mikami
