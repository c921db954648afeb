#include "router/check/checker.hpp"

namespace mikami {

std::string_view nameOf(ViolationKind kind) {
  switch (kind) {
    case ViolationKind::kOpen:
      return "Open";
    case ViolationKind::kShort:
      return "Short";
    case ViolationKind::kSpacing:
      return "Metal Spacing";
    case ViolationKind::kEndOfLine:
      return "EOL Spacing";
    case ViolationKind::kCutSpacing:
      return "Cut Spacing";
    case ViolationKind::kMinArea:
      return "Min Area";
    case ViolationKind::kMinWidth:
      return "Min Width";
    case ViolationKind::kOffGrid:
      return "Off Grid";
    case ViolationKind::kOutsideDie:
      return "Outside Die";
    case ViolationKind::kCutShort:
      return "Cut Short";
    case ViolationKind::kCornerSpacing:
      return "Corner Spacing";
    case ViolationKind::kKeepOut:
      return "Lef58EolKeepOut";
    case ViolationKind::kWireRuleSpacing:
      return "NDR Spacing";
    case ViolationKind::kMaxWidth:
      return "Max Width";
    case ViolationKind::kWidthTable:
      return "Width Table";
    case ViolationKind::kMinSize:
      return "Min Size";
    case ViolationKind::kMinStep:
      return "Min Step";
    case ViolationKind::kMinHole:
      return "Min Hole";
    case ViolationKind::kRectOnly:
      return "Rect Only";
    case ViolationKind::kWrongWay:
      return "Wrong Way";
    case ViolationKind::kOffTrack:
      return "Off Track";
    case ViolationKind::kCutClass:
      return "Cut Class";
    case ViolationKind::kEnclosure:
      return "Enclosure";
    case ViolationKind::kMinimumCut:
      return "Minimum Cut";
  }
  return "Unknown";
}

std::string describeOwner(const Design& design, const Shape& shape) {
  if (shape.kind == ShapeKind::kBlockage) return "obstruction:blockage";
  if (shape.kind == ShapeKind::kObstruction) {
    return "obstruction:" + design.instances[shape.instance].name;
  }
  if (shape.owner < design.nets.count()) return "net:" + design.nets[NetId{shape.owner}].name;
  if (shape.instance == InstanceId::kNone) return "pin:PIN/" + design.ioPins[shape.item].name;
  const Instance& instance = design.instances[shape.instance];
  return "pin:" + instance.name + "/" + design.tech.macros[instance.macro].pins[shape.item].name;
}

}  // namespace mikami
