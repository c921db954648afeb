#pragma once

#include <memory>
#include <span>
#include <vector>

#include "router/model/shapes.hpp"

namespace mikami {

/// Applies the checker's rules to a handful of shapes, such as a cell with a candidate via on one
/// of its pins. It remembers the scenes that it has judged. Each thread needs its own copy.
class SceneChecker {
 public:
  /// The design must outlive the checker.
  explicit SceneChecker(const Design& design);
  /// Copies share what they remember.
  SceneChecker(const SceneChecker& other);
  SceneChecker& operator=(const SceneChecker&) = delete;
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
  /// By fingerprint, whose lowest bit is replaced by the verdict on the scene.
  std::shared_ptr<std::vector<uint64_t>> known_;
};

}  // namespace mikami
