#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "router/model/shapes.hpp"

namespace mikami {

enum class ViolationKind : uint8_t {
  kOpen,
  kShort,
  kSpacing,
  kEndOfLine,
  kCutSpacing,
  kMinArea,
  kMinWidth,
  kOffGrid,
  kOutsideDie,
  kCutShort,  ///< A net has the same via twice.
  kCornerSpacing,
  kKeepOut,
  kWireRuleSpacing,
  kMaxWidth,
  kWidthTable,
  kMinSize,
  kMinStep,
  kMinHole,
  kRectOnly,
  kWrongWay,
  kOffTrack,
  kCutClass,
  kEnclosure,
  kMinimumCut,
};

/// The name of the kind in reports: OpenROAD's, where it has one.
std::string_view nameOf(ViolationKind kind);

struct Violation {
  ViolationKind kind = ViolationKind::kShort;
  LayerId layer = LayerId::kNone;
  Box box;
  /// The two shapes at fault; the same one twice if the rule concerns one. For an open, `first`
  /// is a shape of a pin that is cut off. Otherwise one at least is routed, and its box may be that
  /// of the rectangle which it forms together with other metal of its net.
  Shape first;
  Shape second;
};

/// Who owns the shape, as a report says it: `net:NAME`, `pin:INSTANCE/PIN`, `obstruction:INSTANCE`.
std::string describeOwner(const Design& design, const Shape& shape);

/// A gate with too much metal on it while a layer is etched.
struct Antenna {
  NetId net = NetId::kNone;
  PinRef gate;
  LayerId layer = LayerId::kNone;
  double ratio = 0;
  double limit = 0;
};

struct Verdict {
  std::vector<Violation> violations;        ///< In a reproducible order.
  std::vector<std::string> unknownRules;    ///< Geometric rules on layers in use, not checked.
  std::vector<std::string> uncheckedRules;  ///< Density, current and some antenna rules.
  std::vector<Antenna> antennas;            ///< Counted apart: a flow can still add diodes.

  [[nodiscard]] bool isClean() const { return violations.empty() && unknownRules.empty(); }
};

/// Adds the rules that are not checked on a layer in use.
void nameRulesLeftOut(const Layer& layer, Verdict& verdict);

/// What a net had before it was rerouted.
struct OldWiring {
  NetId net = NetId::kNone;
  Wiring wiring;
};

/// Judges finished wires by their geometry alone, on all OpenMP threads.
class Checker {
 public:
  /// `fixed` is `flatten(design)`. Both must outlive the checker.
  Checker(const Design& design, std::span<const Shape> fixed);
  ~Checker();

  /// Checks the design's own wiring together with `added`, which may be empty.
  [[nodiscard]] Verdict check(const Routing& added) const;

  /// The same verdict, for a routing with an entry for every net. The merged metal is kept, so that
  /// the next call need merge only the nets that differ.
  [[nodiscard]] Verdict checkAgain(const Routing& added);

  /// Finds the violations, other than opens, whose markers touch one of the regions.
  [[nodiscard]] std::vector<Violation> checkRegions(const Routing& added,
                                                    std::span<const Box> regions) const;

  /// Brings a verdict up to date with `added`, by judging only the metal around what has changed
  /// since. `before` is sorted by net. Markers that touch may be counted otherwise than by `check`,
  /// and the opens of nets of some hundred pins wait for `checkAgain`.
  [[nodiscard]] Verdict recheck(std::span<const OldWiring> before, Verdict verdict,
                                const Routing& added);

 private:
  struct Index;
  struct Memory;

  std::unique_ptr<Index> index_;
  std::unique_ptr<Memory> memory_;
};

}  // namespace mikami
