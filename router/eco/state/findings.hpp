#pragma once

#include <span>
#include <vector>

#include "router/check/checker.hpp"
#include "router/eco/state/cutout.hpp"

namespace mikami {

/// The checker's verdict on a layout, kept up to date by checking only where that changes.
class Findings {
 public:
  /// Checks all of the design.
  explicit Findings(const Design& design);

  /// `places` are where shapes came, went or changed their net, and `nets`, in rising order, are
  /// those whose wires or pins did. `cutout` is scratch.
  void recheck(const Layout& layout, std::span<const LayerBox> places, std::span<const NetId> nets,
               Cutout& cutout);

  [[nodiscard]] const Verdict& verdict() const { return verdict_; }

  /// The violations that were found, or found again, since `acceptAll`.
  [[nodiscard]] std::span<const Violation> fresh() const {
    return std::span(verdict_.violations).subspan(accepted_);
  }
  /// What a repair could not mend need not hold up the next one.
  void acceptAll() { accepted_ = verdict_.violations.size(); }

 private:
  template <class Test>
  void dropIf(Test test);
  void recheckPlaces(const Layout& layout, std::span<const LayerBox> changed, Cutout& cutout);
  void followNets(const Design& design, std::span<const NetId> nets);

  Verdict verdict_;
  size_t accepted_ = 0;
};

/// The shapes of the net's listed pins.
void appendPinShapes(const Design& design, NetId net, std::vector<Shape>& shapes);

}  // namespace mikami
