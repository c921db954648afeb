#pragma once

#include <gmock/gmock.h>

#include <initializer_list>
#include <ostream>
#include <string_view>
#include <vector>

#include "router/check/checker.hpp"

namespace mikami::sketch {

inline constexpr LayerId kM1{0};  // Horizontal.
inline constexpr LayerId kV1{1};
inline constexpr LayerId kM2{2};  // Vertical.

inline constexpr NetId kA{0};
inline constexpr NetId kB{1};
inline constexpr NetId kC{2};

struct Marker {
  ViolationKind kind;
  Box box;

  friend bool operator==(const Marker&, const Marker&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Marker& marker);
};
using Markers = std::vector<Marker>;

/// A few shapes on two metal layers with wires 100 units wide, at 1,000 units to the micron.
class Sketch {
 public:
  Sketch();
  /// Starts with these LEF statements on one layer. They have no final semicolon.
  Sketch(LayerId layer, std::initializer_list<std::string_view> statements);

  Sketch& rule(LayerId layer, std::string_view statement);
  Sketch& routed(NetId net, LayerId layer, const Box& box);
  /// Special wiring, which the net need not reach.
  Sketch& fixed(NetId net, LayerId layer, const Box& box);
  /// An IO pin, which the net must reach.
  Sketch& pin(NetId net, const std::vector<LayerBox>& shapes);
  Sketch& blockage(const Obstruction& shape);

  /// A copy with one more routed shape.
  [[nodiscard]] Sketch with(NetId net, LayerId layer, const Box& box) const {
    return Sketch(*this).routed(net, layer, box);
  }

  [[nodiscard]] Verdict verdict() const;
  /// What the checker finds. Fails the test unless every rule is known, each violation names a
  /// routed shape, and the region check and the scene checker agree.
  [[nodiscard]] Markers markers() const;

  Design design;
  Routing routing;
};

inline Markers only(ViolationKind kind, const Box& box) { return {{kind, box}}; }
inline Markers none() { return {}; }

/// The markers of the violations that pass the test.
template <class Test>
Markers markersOf(const std::vector<Violation>& violations, Test test) {
  Markers markers;
  for (const Violation& v : violations) {
    if (test(v)) markers.push_back({v.kind, v.box});
  }
  return markers;
}
inline Markers markersOf(const std::vector<Violation>& violations) {
  return markersOf(violations, [](const Violation&) { return true; });
}

}  // namespace mikami::sketch
