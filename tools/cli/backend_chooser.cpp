#include "tools/cli/backend_chooser.hpp"

#include <fmt/format.h>

#include <chrono>
#include <utility>

#include "router/model/errors.hpp"

namespace mikami {
namespace {

int64_t countPinsToConnect(const Design& design) {
  int64_t pins = 0;
  for (const Net& net : design.nets) {
    if (net.pins.size() > 1) pins += std::ssize(net.pins);
  }
  return pins;
}

}  // namespace

BackendChooser::BackendChooser(BackendMode mode, GpuFactory makeGpuBackend, Console& console)
    : mode_(mode), makeGpuBackend_(std::move(makeGpuBackend)), console_(console) {
  if (mode_ == BackendMode::kCuda) startGpu();
}

RouteResult BackendChooser::run(const Design& design, const Job& job) {
  return run(countPinsToConnect(design), job);
}

RouteResult BackendChooser::run(int64_t pins, const Job& job) {
  choose(pins);
  const auto provide = [this]() -> Backend& { return backend(); };
  try {
    return job(provide);
  } catch (const MachineError& error) {
    if (mode_ != BackendMode::kAuto || !isOnGpu_) throw;
    console_.warn(error.what());
  }
  takeCpu("the GPU failed, so the routing starts again");
  return job(provide);
}

void BackendChooser::observe(WindowObserver observer) {
  if (mode_ == BackendMode::kCuda) throw InputError("--replay: it needs the CPU back end");
  observer_ = std::move(observer);
}

Backend& BackendChooser::backend() {
  if (backend_) return *backend_;
  try {
    backend_ = startingGpu_.get();
  } catch (const MachineError& error) {
    if (mode_ == BackendMode::kCuda) throw;
    takeCpu(error.what());
    return *backend_;
  }
  isOnGpu_ = true;
  console_.info(fmt::format("back end: {} ({})", backend_->name(),
                            mode_ == BackendMode::kCuda
                                ? "as asked"
                                : "there is a GPU, and the design repays its start-up"));
  return *backend_;
}

bool BackendChooser::isGpuStarting() const {
  return startingGpu_.valid() &&
         startingGpu_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
}

void BackendChooser::startGpu() { startingGpu_ = std::async(std::launch::async, makeGpuBackend_); }

void BackendChooser::choose(int64_t pins) {
  if (mode_ == BackendMode::kCpu) {
    takeCpu("as asked");
  } else if (observer_) {
    takeCpu("--replay needs it");
  } else if (mode_ == BackendMode::kCuda) {
    // A missing GPU shows within milliseconds: say so now, and not after the host's stages.
    if (!isGpuStarting()) backend();
  } else if (pins < kPinsThatRepayGpuStart) {
    takeCpu(fmt::format("{} pins do not repay a GPU's start-up", pins));
  } else {
    startGpu();
  }
}

void BackendChooser::takeCpu(std::string_view reason) {
  backend_ = makeObservedCpuBackend(observer_);
  isOnGpu_ = false;
  console_.info(fmt::format("back end: {} ({})", backend_->name(), reason));
}

}  // namespace mikami
