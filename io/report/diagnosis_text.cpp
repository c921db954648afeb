#include "io/report/diagnosis_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/report/drc_report.hpp"

namespace mikami {
namespace {

/// Of each kind, as many as fit on a screen beside the figures. The reports have them all.
constexpr size_t kViolationsShown = 10;
constexpr size_t kCausesShown = 5;
constexpr size_t kBlockersShown = 4;
constexpr size_t kChangesShown = 20;

/// A text for each of the first items, and a line for the rest that names the option for them.
template <class Item, class Describe>
std::string firstOf(const std::vector<Item>& items, size_t most, std::string_view option,
                    Describe describe) {
  std::string text;
  const size_t shown = std::min(items.size(), most);
  for (const Item& item : std::span(items).first(shown)) text += describe(item);
  if (shown < items.size()) {
    text += fmt::format("... and {} more; {} lists them\n", items.size() - shown, option);
  }
  return text;
}

std::string violationText(const Design& design, const Violation& violation) {
  return fmt::format("{}: {} at {}\n", nameOf(violation.kind), describeSources(design, violation),
                     describePlace(design.tech, violation.layer, violation.box));
}

std::string blockedPinText(const Design& design, const BlockedPin& blocked) {
  const Shape& pin = blocked.pin;
  std::string text =
      fmt::format("Blocked pin {} of {} ({}) at {}\n", pinName(design, pin.instance, pin.item),
                  describeOwner(design, pin), nameOf(blocked.kind),
                  describePlace(design.tech, pin.layer, pin.box));
  const size_t shown = std::min(blocked.blockers.size(), kBlockersShown);
  for (const Shape& shape : std::span(blocked.blockers).first(shown)) {
    text += fmt::format("  by {} at {}\n", describeBlocker(design, shape),
                        describePlace(design.tech, shape.layer, shape.box));
  }
  return text;
}

std::string regionText(const Technology& tech, const CongestedRegion& region) {
  std::string text = fmt::format("Congestion: {} between nets in {} on", region.violations,
                                 describeBox(tech, region.box));
  for (const LayerId layer : region.layers) text += " " + tech.layers[layer].name;
  return text + "\n";
}

std::string antennaText(const Design& design, const Antenna& antenna) {
  return fmt::format("Antenna: net:{} at pin {}, ratio {:.1f} above {:.1f} on Layer {}\n",
                     design.nets[antenna.net].name,
                     pinName(design, antenna.gate.instance, antenna.gate.pin), antenna.ratio,
                     antenna.limit, design.tech.layers[antenna.layer].name);
}

std::string changeText(const Design& design, const NetChange& change) {
  return fmt::format("Changed net:{} ({}): {:.2f} um, {} vias -> {:.2f} um, {} vias\n",
                     design.nets[change.net].name, nameOf(change.reason),
                     inMicrons(design.tech, change.before.length), change.before.vias,
                     inMicrons(design.tech, change.after.length), change.after.vias);
}

std::string hindranceText(const Design& design, const Hindrance& hindrance) {
  const std::string owner =
      hindrance.owner == NetId::kNone ? "" : ", net:" + design.nets[hindrance.owner].name + ",";
  return fmt::format("In the way of net:{}: {}{} at {}\n", design.nets[hindrance.net].name,
                     nameOf(hindrance.kind), owner,
                     describePlace(design.tech, hindrance.place.layer, hindrance.place.box));
}

std::string ecoText(const Design& design, const ChangeReport& eco) {
  return firstOf(eco.changes, kChangesShown, "--report",
                 [&](const NetChange& each) { return changeText(design, each); }) +
         firstOf(eco.hindrances, kViolationsShown, "--report",
                 [&](const Hindrance& each) { return hindranceText(design, each); });
}

}  // namespace

std::string pinName(const Design& design, InstanceId instance, int32_t pin) {
  if (instance == InstanceId::kNone) return "PIN/" + design.ioPins[pin].name;
  const Instance& cell = design.instances[instance];
  return cell.name + "/" + design.tech.macros[cell.macro].pins[pin].name;
}

std::string describeBlocker(const Design& design, const Shape& shape) {
  if (shape.kind != ShapeKind::kPin) return describeOwner(design, shape);
  return "pin:" + pinName(design, shape.instance, shape.item);
}

std::string diagnosisText(const Design& design, const RunReport& report) {
  return (report.eco ? ecoText(design, *report.eco) : "") +
         firstOf(report.verdict.violations, kViolationsShown, "--drc-report",
                 [&](const Violation& each) { return violationText(design, each); }) +
         firstOf(report.blockedPins, kCausesShown, "--report",
                 [&](const BlockedPin& each) { return blockedPinText(design, each); }) +
         firstOf(report.congestion, kCausesShown, "--report",
                 [&](const CongestedRegion& each) { return regionText(design.tech, each); }) +
         firstOf(report.verdict.antennas, kCausesShown, "--report",
                 [&](const Antenna& each) { return antennaText(design, each); });
}

}  // namespace mikami
