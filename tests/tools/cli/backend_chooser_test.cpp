#include "tools/cli/backend_chooser.hpp"

#include <gtest/gtest.h>

#include <atomic>

#include "router/backend/cpu_backend.hpp"
#include "router/model/errors.hpp"

namespace mikami {
namespace {

class BackendChooserTest : public testing::Test {
 protected:
  /// A CPU back end stands in for the GPU's, and is told apart by its address.
  BackendChooser chooser(BackendMode mode, bool hasGpu) {
    const auto makeGpuBackend = [this, hasGpu] {
      ++gpuStarts_;
      if (!hasGpu) throw MachineError("no GPU");
      std::unique_ptr<Backend> backend = makeCpuBackend();
      gpu_ = backend.get();
      return backend;
    };
    return {mode, makeGpuBackend, console_};
  }

  /// For each time that the job was begun, whether it got the GPU.
  std::vector<bool> run(BackendChooser chooser, int64_t pins, bool doesGpuFail = false) {
    Design design;
    design.nets.emplace_back().pins.resize(pins);
    design.nets.emplace_back().pins.resize(1);  // This one has nothing to connect.
    std::vector<bool> gotGpu;
    chooser.run(design, [&](const std::function<Backend&()>& backend) {
      const Backend& given = backend();
      gotGpu.push_back(&given == gpu_.exchange(nullptr));
      if (gotGpu.back() && doesGpuFail) throw MachineError("the GPU is out of memory");
      return RouteResult();
    });
    return gotGpu;
  }

  [[nodiscard]] int gpuStarts() const { return gpuStarts_; }

 private:
  Console console_{Verbosity::kQuiet};
  std::atomic<int> gpuStarts_ = 0;
  std::atomic<const Backend*> gpu_ = nullptr;
};

TEST_F(BackendChooserTest, AutoStartsTheGpuFromTheThresholdOn) {
  EXPECT_EQ(run(chooser(BackendMode::kAuto, true), kPinsThatRepayGpuStart - 1), std::vector{false});
  EXPECT_EQ(gpuStarts(), 0);
  EXPECT_EQ(run(chooser(BackendMode::kAuto, true), kPinsThatRepayGpuStart), std::vector{true});
}

TEST_F(BackendChooserTest, AutoTakesTheCpuIfTheGpuDoesNotStart) {
  EXPECT_EQ(run(chooser(BackendMode::kAuto, false), kPinsThatRepayGpuStart), std::vector{false});
  EXPECT_EQ(gpuStarts(), 1);
}

TEST_F(BackendChooserTest, AutoBeginsAgainOnTheCpuIfTheGpuFails) {
  EXPECT_EQ(run(chooser(BackendMode::kAuto, true), kPinsThatRepayGpuStart, true),
            (std::vector{true, false}));
}

TEST_F(BackendChooserTest, CudaTakesTheGpuOrFails) {
  EXPECT_EQ(run(chooser(BackendMode::kCuda, true), 2), std::vector{true});
  EXPECT_THROW(run(chooser(BackendMode::kCuda, false), 2), MachineError);
  EXPECT_THROW(run(chooser(BackendMode::kCuda, true), 2, true), MachineError);
}

TEST_F(BackendChooserTest, CpuNeverStartsTheGpu) {
  EXPECT_EQ(run(chooser(BackendMode::kCpu, true), kPinsThatRepayGpuStart), std::vector{false});
  EXPECT_EQ(gpuStarts(), 0);
}

}  // namespace
}  // namespace mikami
