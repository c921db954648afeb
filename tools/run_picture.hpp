#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/view/scene.hpp"
#include "router/negotiate/replay_recorder.hpp"
#include "tools/cli/common_options.hpp"

// What `view`, and `--view` on the commands that route, have in common.

namespace mikami {

void addReplayOption(Command& command, std::optional<std::string>& net);

/// Reads an earlier state of the design, with the same LEFs. Throws `InputError`.
Design readBase(const DesignPaths& inputs, const std::filesystem::path& base, const Design& design);

/// Gathers what a picture shows of the routing itself, and writes it.
class RunPicture {
 public:
  RunPicture(std::filesystem::path file, Console& console)
      : file_(std::move(file)), console_(console) {}

  /// Finds the net whose probes are to be replayed. Throws `InputError`.
  NetId chooseReplayed(const Design& design, const std::string& name);
  /// For the CPU back end, once a net is chosen. It refers to this object.
  [[nodiscard]] WindowObserver observer() { return recorder_->observer(); }

  void notePass(const Progress& progress);

  void write(view::Scene scene);

 private:
  std::filesystem::path file_;
  Console& console_;
  std::vector<view::PassCount> passes_;
  std::unique_ptr<ReplayRecorder> recorder_;
};

}  // namespace mikami
