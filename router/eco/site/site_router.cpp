#include "router/eco/site/site_router.hpp"

#include <utility>

#include "router/backend/cpu_backend.hpp"
#include "router/eco/site/site_problem.hpp"
#include "router/eco/state/one_thread.hpp"
#include "router/flow/complaints.hpp"
#include "router/flow/stages.hpp"
#include "router/flow/wiring_builder.hpp"
#include "router/negotiate/negotiator.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// Many links have conflicts among themselves, which take longer to settle.
constexpr int kLinksPerRoundOfPatience = 16;
/// Fewer links hardly get in each other's way, and so polishing finds nothing.
constexpr size_t kLinksWorthPolishing = 16;
/// In square pitches: less is routed in a few milliseconds.
constexpr double kAreaThatRepaysThreads = 100 * 100;

/// The negotiation of one site.
class SiteRun {
 public:
  SiteRun(const Design& design, const SiteProblem& framed, const SiteOrders& orders,
          const RouteOptions& options, bool mayStop, Backend& backend)
      : design_(design),
        framed_(framed),
        orders_(orders),
        engine_(framed.problem, backend, options.verify),
        negotiator_(
            engine_, framed.problem.grid.pitch(),
            [&options, mayStop](Phase, int32_t, const RoundResult&) {
              return !mayStop || !options.shouldStop || !options.shouldStop();
            },
            patience()) {}

  Routing route(std::span<const Fence> fences) {
    engine_.setFences(fences);
    negotiator_.grow();
    negotiator_.repair();
    if (framed_.problem.order.nets.size() >= kLinksWorthPolishing) negotiator_.polish();
    return orders_.checks > 0 ? checkedRouting() : routing();
  }

  [[nodiscard]] RouteEffort effort() const {
    RouteEffort effort;
    countEffort(engine_, negotiator_, effort);
    return effort;
  }

 private:
  [[nodiscard]] int patience() const {
    const auto links = static_cast<int>(framed_.problem.order.nets.size());
    return std::min(orders_.patience + links / kLinksPerRoundOfPatience, Negotiator::kPatience);
  }

  [[nodiscard]] Routing routing() const {
    Routing routing = wiringOf(framed_.problem, negotiator_.best());
    for (int32_t i = 0; i < routing.count(); ++i) {
      Wiring& owner = routing[framed_.ownerOf[NetId{i}]];
      if (&owner != &routing[NetId{i}]) {
        owner.insert(owner.count(), std::exchange(routing[NetId{i}], {}));
      }
    }
    return routing;
  }

  [[nodiscard]] std::vector<Violation> violationsOf(const Checker& checker,
                                                    const Routing& routing) const {
    std::vector<Shape> shapes;
    for (const Wiring& wiring : routing) {
      appendShapes(design_.tech, wiring, NetId{0}, ShapeKind::kRouted, shapes);
    }
    std::vector<LayerBox> metal;
    metal.reserve(shapes.size());
    for (const Shape& shape : shapes) metal.push_back({shape.layer, shape.box});
    const Places places(metal);
    std::vector<Violation> violations = checker.checkRegions(routing, {&framed_.problem.die, 1});
    std::erase_if(violations,
                  [&](const Violation& v) { return !places.areNear(v.layer, v.box, 0, 0); });
    return violations;
  }

  /// Reroutes where the exact checker objects to the new wires, and keeps the best that it has
  /// seen.
  Routing checkedRouting() {
    const Checker checker(design_, framed_.shapes);
    const LastResorts lastResorts(framed_.problem);
    Routing best;
    size_t fewest = SIZE_MAX;
    for (int turn = 0;; ++turn) {
      Routing now = routing();
      const std::vector<Violation> violations = violationsOf(checker, now);
      std::vector<Complaint> complaints =
          complaintsOf(lastResorts.avoidable(violations), now, turn);
      if (violations.size() < fewest) {
        fewest = violations.size();
        best = std::move(now);
      }
      if (complaints.empty() || turn == orders_.checks || !negotiator_.isNearlySettled()) break;
      negotiator_.repair(std::move(complaints));
    }
    return best;
  }

  const Design& design_;
  const SiteProblem& framed_;
  const SiteOrders& orders_;
  Engine engine_;
  Negotiator negotiator_;
};

/// Those of the site's nets, in the cutout's terms.
std::vector<Fence> fencesIn(const Site& site, const GridPlan& grid, std::span<const Fence> all,
                            Cutout& cutout) {
  std::vector<Fence> fences;
  for (const Fence& fence : all) {
    if (touches(fence.box, site.box) && fence.highest < std::ssize(grid.layers()) &&
        std::ranges::count(site.links, fence.net, &Link::net) > 0) {
      fences.push_back({cutout.toLocal(fence.net), fence.box, fence.highest});
    }
  }
  std::ranges::stable_sort(fences, {}, &Fence::net);
  return fences;
}

/// The grid keeps wires and vias within the limits, but for those of a non-default rule and
/// patches.
bool staysWithin(const Limits& limits, const Technology& tech, const Wiring& wiring) {
  std::vector<Shape> shapes;
  appendShapes(tech, wiring, NetId{0}, ShapeKind::kRouted, shapes);
  return std::ranges::all_of(
      shapes, [&limits](const Shape& shape) { return contains(limits.region(), shape.box); });
}

}  // namespace

void addEffort(const RouteEffort& more, RouteEffort& effort) {
  effort.wasStopped = effort.wasStopped || more.wasStopped;
  effort.passes += more.passes;
  effort.searches += more.searches;
  effort.verifiedSearches += more.verifiedSearches;
  effort.regrownWindows += more.regrownWindows;
}

struct SiteRouter::Worker {
  Cutout cutout;
  std::unique_ptr<Backend> cpu = makeCpuBackend();
};

SiteRouter::SiteRouter(const Ground& ground, const RouteOptions& options)
    : ground_(ground), options_(options) {}

SiteRouter::~SiteRouter() = default;

SiteRouter::Worker& SiteRouter::workerOf(int thread) {
  if (!workers_[thread]) {
    workers_[thread] = std::make_unique<Worker>(Worker{Cutout(ground_.layout)});
  }
  return *workers_[thread];
}

NewWires SiteRouter::route(std::span<const Site> sites, const SiteOrders& orders,
                           Backend* backend) {
  workers_.resize(std::max<size_t>(workers_.size(), omp_get_max_threads()));
  std::vector<NewWires> ofSite(sites.size());
  const auto routeSite = [&](size_t i, Worker& worker, bool isAlone) {
    const auto framed = frameSite(ground_, sites[i], orders.changedNets, worker.cutout);
    if (!framed || framed->problem.order.nets.empty()) return;
    const Design& design = worker.cutout.design();
    SiteRun run(design, *framed, orders, options_, isAlone,
                isAlone && backend != nullptr ? *backend : *worker.cpu);
    Routing routing =
        run.route(fencesIn(sites[i], framed->problem.grid, orders.fences, worker.cutout));
    for (int32_t net = 0; net < routing.count(); ++net) {
      Wiring& wiring = routing[NetId{net}];
      if (wiring.empty() || !staysWithin(ground_.limits, design.tech, wiring)) continue;
      ofSite[i].byNet.emplace_back(worker.cutout.toWhole(NetId{net}), std::move(wiring));
    }
    ofSite[i].effort = run.effort();
  };
  // A site that would keep the others waiting has all threads to itself. A GPU takes all in turn.
  double areaLeft = 0;
  for (const Site& site : sites) areaLeft += static_cast<double>(site.box.area());
  const double pitch = ground_.frame.grid.pitch();
  const OneThreadIf small(areaLeft < kAreaThatRepaysThreads * pitch * pitch);
  size_t alone = 0;
  for (; alone < sites.size(); ++alone) {
    const auto area = static_cast<double>(sites[alone].box.area());
    const bool onHost = backend == nullptr || backend->runsOnHost();
    if (onHost && area * omp_get_max_threads() < areaLeft) break;
    routeSite(alone, workerOf(0), true);
    areaLeft -= area;
  }
  shareOut(std::ssize(sites.subspan(alone)), 1,
           [&](int thread, int32_t i) { routeSite(alone + i, workerOf(thread), false); });

  NewWires all;
  for (NewWires& some : ofSite) {
    std::ranges::move(some.byNet, std::back_inserter(all.byNet));
    addEffort(some.effort, all.effort);
  }
  return all;
}

}  // namespace mikami
