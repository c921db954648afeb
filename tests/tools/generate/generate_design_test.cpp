#include "tools/generate/generate_design.hpp"

#include <gtest/gtest.h>

#include <set>

#include "router/check/checker.hpp"
#include "router/model/errors.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tools/generate/netlist.hpp"

namespace mikami {
namespace {

LoadedDesign generateAndRead(int32_t nets) {
  const ScratchFolder folder;
  return readDesign(writeGeneratedDesign({.nets = nets}, folder / "new"));
}

void expectEachPinOnOneNet(const generate::Netlist& netlist) {
  std::multiset<std::pair<int32_t, char>> connected;
  std::vector<size_t> portsOfNet(netlist.nets.size());
  for (const generate::Port& port : netlist.ports) ++portsOfNet.at(port.net);
  for (size_t net = 0; net < netlist.nets.size(); ++net) {
    EXPECT_GE(netlist.nets[net].size() + portsOfNet[net], 2);
    for (const generate::CellPin& pin : netlist.nets[net]) connected.emplace(pin.cell, pin.name);
  }
  std::multiset<std::pair<int32_t, char>> existing;
  for (int32_t cell = 0; cell < std::ssize(netlist.cells); ++cell) {
    for (const char site : netlist.cells[cell].type->sites) {
      if (generate::isPin(site)) existing.emplace(cell, site);
    }
  }
  EXPECT_EQ(connected, existing);
}

void expectLegalPlacement(const generate::Netlist& netlist) {
  std::vector<int32_t> firstFreeSite(netlist.rows);
  for (const generate::Cell& cell : netlist.cells) {
    EXPECT_GE(cell.site, firstFreeSite.at(cell.row));
    firstFreeSite[cell.row] = cell.site + static_cast<int32_t>(cell.type->sites.size());
    EXPECT_LE(firstFreeSite[cell.row], netlist.sitesPerRow);
  }
}

TEST(Generate, EverySizeIsALegalPlacementWithAllPinsConnected) {
  for (int32_t nets = kMinGeneratedNets; nets < 400; ++nets) {
    SCOPED_TRACE(nets);
    const generate::Netlist netlist = generate::makeNetlist(nets, nets, 100);
    EXPECT_EQ(std::ssize(netlist.nets), nets);
    expectEachPinOnOneNet(netlist);
    expectLegalPlacement(netlist);
  }
}

TEST(Generate, TheSeedDecidesTheDesign) {
  EXPECT_TRUE(generateDesign({200, 7}).def == generateDesign({200, 7}).def);
  EXPECT_FALSE(generateDesign({200, 7}).def == generateDesign({200, 8}).def);
}

TEST(Generate, RefusesTooFewNets) {
  EXPECT_THROW(generateDesign({.nets = kMinGeneratedNets - 1}), InputError);
}

TEST(Generate, ReadsWithoutWarningsAndLacksOnlyItsWires) {
  const LoadedDesign loaded = generateAndRead(300);
  EXPECT_EQ(loaded.warnings, std::vector<std::string>());
  const std::vector<Shape> shapes = flatten(loaded.design);
  const Verdict verdict = Checker(loaded.design, shapes).check({});
  std::set<int32_t> openNets;
  for (const Violation& violation : verdict.violations) {
    EXPECT_EQ(violation.kind, ViolationKind::kOpen);
    openNets.insert(violation.first.owner);
  }
  EXPECT_EQ(openNets.size(), 300);
}

TEST(Generate, MostNetsAreLocalAndSomeAreLongOrHaveManyPins) {
  const Design design = generateAndRead(3000).design;
  int local = 0;
  int farReaching = 0;
  size_t mostPins = 0;
  for (const Net& net : design.nets) {
    if (net.pins.empty()) continue;
    Box box = emptyBox();
    for (const PinRef& pin : net.pins) {
      if (pin.instance != InstanceId::kNone) {
        box = hull(box, boxOf(design.instances[pin.instance].at));
      }
    }
    local += box.length() < design.die.length() / 8 ? 1 : 0;
    farReaching += box.length() > design.die.length() / 3 ? 1 : 0;
    mostPins = std::max(mostPins, net.pins.size());
  }
  EXPECT_GT(local, 2000);
  EXPECT_GT(farReaching, 10);
  EXPECT_GT(mostPins, 25);
}

}  // namespace
}  // namespace mikami
