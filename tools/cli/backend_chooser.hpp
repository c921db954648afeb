#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string_view>

#include "router/backend/cpu_backend.hpp"
#include "router/flow/route_design.hpp"
#include "tools/cli/console.hpp"

namespace mikami {

enum class BackendMode : uint8_t { kAuto, kCuda, kCpu };

/// With fewer pins to connect, the CPU is done in about the time that CUDA takes to start.
inline constexpr int64_t kPinsThatRepayGpuStart = 5000;

/// Decides where a design is routed, and starts the GPU beside the host's own work.
class BackendChooser {
 public:
  /// Throws `MachineError` where there is no usable GPU.
  using GpuFactory = std::function<std::unique_ptr<Backend>()>;
  /// Routes, and asks its argument for the back end when it needs one.
  using Job = std::function<RouteResult(const std::function<Backend&()>&)>;

  /// Under `kCuda` the GPU begins to start at once.
  BackendChooser(BackendMode mode, GpuFactory makeGpuBackend, Console& console);

  /// Has the job run on the CPU, where its windows can be seen. Throws `InputError` under `kCuda`.
  void observe(WindowObserver observer);

  /// Under `kAuto`, a job that the GPU fails at is run again on the CPU.
  RouteResult run(const Design& design, const Job& job);
  /// The same for a job that connects only so many pins.
  RouteResult run(int64_t pins, const Job& job);

  [[nodiscard]] bool isGpuStarting() const;

  /// Waits for the back end if it is still starting.
  Backend& backend();

 private:
  void startGpu();
  void choose(int64_t pins);
  void takeCpu(std::string_view reason);

  BackendMode mode_;
  GpuFactory makeGpuBackend_;
  Console& console_;
  WindowObserver observer_;
  std::future<std::unique_ptr<Backend>> startingGpu_;
  std::unique_ptr<Backend> backend_;
  bool isOnGpu_ = false;
};

}  // namespace mikami
