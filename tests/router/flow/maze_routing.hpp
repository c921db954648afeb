#pragma once

#include <gtest/gtest.h>

#include <memory>

#include "router/backend/backend.hpp"
#include "tests/support/maze.hpp"

namespace mikami {

/// In tiles. All of the small maze is under 10,000 cells; all of the large one is over 140,000, of
/// which a GPU's shared memory holds under 60,000.
inline constexpr int kSmallMaze = 11;
inline constexpr int kLargeMaze = 45;

inline RouteResult routeOn(Backend& backend, const Design& design, const RouteOptions& options) {
  return routeDesign(design, options, [&backend]() -> Backend& { return backend; });
}

/// Gives null if the machine lacks the device.
using BackendMaker = std::unique_ptr<Backend> (*)();

/// What every back end must do. Each instantiates these tests for itself.
class MazeRouting : public testing::TestWithParam<BackendMaker> {
 protected:
  void SetUp() override {
    backend_ = GetParam()();
    if (!backend_) GTEST_SKIP() << "There is no GPU.";
  }

  std::unique_ptr<Backend> backend_;
};

}  // namespace mikami
