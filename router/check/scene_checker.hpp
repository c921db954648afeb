#pragma once

#include <memory>
#include <span>

#include "router/model/shapes.hpp"

namespace mikami {

/// Applies the checker's rules to a handful of shapes, such as a cell with a candidate via on one
/// of its pins. It remembers the scenes that it has judged, so each thread needs its own.
class SceneChecker {
 public:
  /// The design must outlive the checker.
  explicit SceneChecker(const Design& design);
  SceneChecker(SceneChecker&&) noexcept;
  SceneChecker& operator=(SceneChecker&&) noexcept;
  ~SceneChecker();

  /// True if the `kRouted` shapes break no rule, among themselves or with the others. The shapes
  /// may lie anywhere on the manufacturing grid. Rules that need the whole net or its true place
  /// are skipped: opens, minimum area, tracks and the die outline.
  ///
  /// An obstruction's own spacing is looked up by its `instance` and `item`; give -1 as the `item`
  /// of one that has no instance.
  [[nodiscard]] bool isClean(std::span<const Shape> shapes);
  /// The number of markers; it may stop counting at `enough`.
  [[nodiscard]] size_t countFaults(std::span<const Shape> shapes, size_t enough = SIZE_MAX);

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace mikami
