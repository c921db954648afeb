#include "io/rc/rc_writer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/rc/rc_network.hpp"
#include "router/parallel/share_out.hpp"

namespace mikami {
namespace {

/// Enough nets to repay handing them to a thread.
constexpr int kNetsPerTask = 64;

/// A node of the network, as seen from the driver.
struct Branch {
  int32_t parent = -1;
  double ohms = 0;  ///< To the parent.
  double picofarads = 0;
  std::vector<int32_t> children;
  bool isReached = false;
};

struct RcTree {
  std::vector<Branch> branches;
  std::vector<int32_t> order;  ///< The nodes that are reached, each after its parent.
};

/// Loops are cut where the search meets itself.
RcTree treeFrom(int32_t driver, const RcNetwork& network) {
  RcTree tree{std::vector<Branch>(network.nodes.size()), {driver}};
  tree.branches[driver].isReached = true;
  for (size_t next = 0; next < tree.order.size(); ++next) {
    const int32_t node = tree.order[next];
    tree.branches[node].picofarads = network.nodes[node].picofarads;
    for (const auto& [to, ohms] : network.nodes[node].resistors) {
      if (tree.branches[to].isReached) continue;
      tree.branches[to] = {node, ohms, 0, {}, true};
      tree.order.push_back(to);
    }
  }
  return tree;
}

/// Fills in the children, which are only pins and forks. Another node's capacitance goes to its
/// neighbours in the shares that leave every pin's Elmore delay as it is.
void keepPinsAndForks(RcTree& tree, int32_t pins) {
  for (size_t i = tree.order.size() - 1; i > 0; --i) {
    const int32_t node = tree.order[i];
    const Branch& branch = tree.branches[node];
    Branch& parent = tree.branches[branch.parent];
    if (node < pins || branch.children.size() > 1) {
      parent.children.push_back(node);
    } else if (branch.children.empty()) {
      parent.picofarads += branch.picofarads;
    } else {
      Branch& child = tree.branches[branch.children.front()];
      child.ohms += branch.ohms;
      const double share = child.ohms > 0 ? branch.ohms / child.ohms : 0;
      child.picofarads += share * branch.picofarads;
      parent.picofarads += (1 - share) * branch.picofarads;
      parent.children.push_back(branch.children.front());
    }
  }
}

std::string nameOf(const Design& design, PinRef pin) {
  if (pin.instance == InstanceId::kNone) return "PIN/" + design.ioPins[pin.pin].name;
  const Instance& instance = design.instances[pin.instance];
  return instance.name + "/" + design.tech.macros[instance.macro].pins[pin.pin].name;
}

/// A cell's output, or else an IO pin, or else the first pin.
int32_t driverOf(const Design& design, const Electrical& electrical, const Net& net) {
  const auto rank = [&](PinRef pin) {
    if (pin.instance == InstanceId::kNone) return 1;
    return electrical.outputPins.contains({design.instances[pin.instance].macro, pin.pin}) ? 0 : 2;
  };
  return static_cast<int32_t>(std::ranges::min_element(net.pins, {}, rank) - net.pins.begin());
}

/// Without recursion, since a net of many pins can be as deep as it is large.
void appendTree(const Design& design, const Net& net, const RcTree& tree, std::string& text) {
  constexpr int32_t kClose = -1;
  const int32_t driver = tree.order.front();
  for (std::vector<int32_t> pending{driver}; !pending.empty();) {
    const int32_t node = pending.back();
    pending.pop_back();
    if (node == kClose) {
      text += !pending.empty() && pending.back() != kClose ? " ) ," : " )";
      continue;
    }
    const Branch& branch = tree.branches[node];
    text += fmt::format(" ( {:g} {:g}", branch.ohms, branch.picofarads);
    if (node != driver && node < std::ssize(net.pins)) {
      text +=
          fmt::format(" {}{}", nameOf(design, net.pins[node]), branch.children.empty() ? "" : " ,");
    }
    pending.push_back(kClose);
    pending.insert(pending.end(), branch.children.begin(), branch.children.end());
  }
}

std::string lineOf(const Design& design, const Electrical& electrical, const Net& net,
                   const Wiring& wiring) {
  const auto pins = static_cast<int32_t>(net.pins.size());
  const int32_t driver = driverOf(design, electrical, net);
  RcTree tree = treeFrom(driver, rcNetworkOf(design, electrical, net, wiring));
  const auto receivers =
      std::ranges::count_if(tree.order, [&](int32_t node) { return node < pins; }) - 1;
  if (receivers == 0) return "";
  keepPinsAndForks(tree, pins);
  std::string line =
      fmt::format("{} 1 {} {}", net.name, nameOf(design, net.pins[driver]), receivers);
  appendTree(design, net, tree, line);
  return line + " \n";
}

}  // namespace

std::string rcText(const Design& design, const Electrical& electrical, const Routing& routing) {
  std::vector<std::string> lines(design.nets.size());
  shareOut(design.nets.count(), kNetsPerTask, [&](int, int32_t i) {
    const Net& net = design.nets[NetId{i}];
    const bool isSupply = !net.specialWiring.empty() || !net.specialPins.empty();
    if (net.pins.size() < 2 || isSupply) return;
    Wiring wiring = net.wiring;
    if (!routing.empty()) wiring.insert(wiring.count(), routing[NetId{i}]);
    lines[i] = lineOf(design, electrical, net, wiring);
  });
  std::string text;
  for (const std::string& line : lines) text += line;
  return text;
}

}  // namespace mikami
