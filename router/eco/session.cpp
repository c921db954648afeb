#include "router/eco/session.hpp"

#include <utility>

#include "router/eco/repair/hindrances.hpp"
#include "router/eco/repair/repair.hpp"
#include "router/eco/state/editor.hpp"
#include "router/eco/wires/pruner.hpp"
#include "router/flow/problem_builder.hpp"
#include "router/model/errors.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// A thread takes about a tenth of a millisecond of work at a time.
constexpr int kNetsPerChunk = 64;

/// A file does not tell which pins were dropped, but the vias that led to them do.
std::vector<NetId> netsWithDanglingVias(const Ground& ground) {
  const Design& design = ground.layout.design();
  IdVector<NetId, uint8_t> dangles(design.nets.size());
  shareOut(dangles.count(), kNetsPerChunk, [&](int, int32_t i) {
    dangles[NetId{i}] = hasDanglingVia(design, NetId{i}, ground.limits, ground.frame.rules) ? 1 : 0;
  });
  std::vector<NetId> nets;
  for (int32_t i = 0; i < dangles.count(); ++i) {
    if (dangles[NetId{i}] != 0) nets.push_back(NetId{i});
  }
  return nets;
}

/// All that a session knows beside its layout, which `undo` restores from a copy.
struct Knowledge {
  Findings findings;
  Damage damage{};
  std::vector<NetId> named{};
};

}  // namespace

struct EcoSession::Parts {
  Parts(Design design, EcoOptions given)
      : options(std::move(given)),
        layout(std::move(design)),
        limits(layout.design(), options.limits) {
    for (const NetId net : options.limits.frozenNets) editor.require(net);
    for (const LayerId layer : options.limits.frozenLayers) editor.require(layer);
    now.damage.nets = netsWithDanglingVias(ground);
    committed = now;
  }

  NetJobs takeJobs() {
    const Damage damage = std::exchange(now.damage, {});
    std::vector<NetId> nets = damage.nets;
    sortUnique(nets);
    now.findings.recheck(layout, damage.places, nets, cutout);
    NetJobs jobs;
    for (const NetId net : std::exchange(now.named, {})) {
      jobs[net] = {ChangeReason::kNamed, {{LayerId::kNone, limits.region()}}};
    }
    for (const NetId net : nets) {
      if (limits.isFrozen(net) || layout.design().nets[net].wiring.empty()) continue;
      jobs.try_emplace(net, NetJob{ChangeReason::kPinsChanged});
    }
    return jobs;
  }

  [[nodiscard]] std::vector<NetChange> changes() const {
    std::vector<NetChange> all;
    for (const auto& [net, was] : taken) {
      const Wiring& wiring = layout.design().nets[net].wiring;
      if (wiring != was.before)
        all.push_back({net, was.reason, sizeOf(was.before), sizeOf(wiring)});
    }
    return all;
  }

  EcoOptions options;
  Layout layout;
  Limits limits;
  Problem frame = frameProblem(layout.design(), {}, options.route);
  Ground ground{layout, limits, frame};
  Cutout cutout{layout};
  SiteRouter router{ground, options.route};
  Knowledge now{Findings(layout.design())};
  Knowledge committed = now;
  TakenNets taken;  ///< Since the last commit.
  Editor editor{layout, now.damage};
};

EcoSession::EcoSession(Design design, EcoOptions options)
    : parts_(std::make_unique<Parts>(std::move(design), std::move(options))) {}
EcoSession::EcoSession(EcoSession&&) noexcept = default;
EcoSession& EcoSession::operator=(EcoSession&&) noexcept = default;
EcoSession::~EcoSession() = default;

const Design& EcoSession::design() const { return parts_->layout.design(); }
MacroId EcoSession::macro(std::string_view name) const { return parts_->editor.macro(name); }
InstanceId EcoSession::cell(std::string_view name) const { return parts_->editor.cell(name); }
NetId EcoSession::net(std::string_view name) const { return parts_->editor.net(name); }

PinRef EcoSession::pin(InstanceId cell, std::string_view name) const {
  return parts_->editor.pin(cell, name);
}

NetId EcoSession::netOf(PinRef pin) const {
  parts_->editor.require(pin);
  return parts_->layout.ownerOf(pin);
}

void EcoSession::moveCell(InstanceId cell, Point at, Orientation orientation) {
  parts_->editor.moveCell(cell, at, orientation);
}

InstanceId EcoSession::addCell(const std::string& name, MacroId macro, Point at,
                               Orientation orientation) {
  return parts_->editor.addCell(name, macro, at, orientation);
}

void EcoSession::resizeCell(InstanceId cell, MacroId macro) {
  parts_->editor.resizeCell(cell, macro);
}

void EcoSession::removeCell(InstanceId cell) { parts_->editor.removeCell(cell); }
NetId EcoSession::addNet(const std::string& name) { return parts_->editor.addNet(name); }

void EcoSession::connect(PinRef pin, NetId net) {
  parts_->editor.require(net);
  parts_->editor.setNet(pin, net);
}

void EcoSession::disconnect(PinRef pin) { parts_->editor.setNet(pin, NetId::kNone); }

void EcoSession::addBlockage(LayerId layer, const Box& box) {
  parts_->editor.addBlockage(layer, box);
}

void EcoSession::ripUp(NetId net) {
  parts_->editor.require(net);
  if (parts_->limits.isFrozen(net)) {
    throw InputError("net " + design().nets[net].name + " is both frozen and to be rerouted");
  }
  parts_->now.named.push_back(net);
}

EcoResult EcoSession::reroute(Backend* backend) {
  Parts& p = *parts_;
  RepairResult repaired =
      repair({p.ground, p.options.route, p.layout, p.now.findings, p.cutout, p.router},
             p.takeJobs(), backend);
  if (!repaired.effort.wasStopped) p.now.findings.acceptAll();
  p.taken.merge(repaired.nets);
  return {std::move(repaired.effort), verdict().isClean(), p.changes()};
}

const Verdict& EcoSession::verdict() const { return parts_->now.findings.verdict(); }

std::vector<Hindrance> EcoSession::hindrances() const {
  return findHindrances(parts_->ground, verdict().violations);
}

void EcoSession::commit() {
  parts_->layout.commit();
  parts_->committed = parts_->now;
  parts_->taken.clear();
}

void EcoSession::undo() {
  parts_->layout.rollBack(0);
  parts_->now = parts_->committed;
  parts_->taken.clear();
}

}  // namespace mikami
