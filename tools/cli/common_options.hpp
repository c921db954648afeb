#pragma once

#include <optional>
#include <string>

#include "tools/cli/backend_chooser.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/cli/design_run.hpp"

// The options that several subcommands have.

namespace mikami {

/// `--lef`, `--def` and `--guide`.
void addInputOptions(Command& command, DesignPaths& inputs, const std::string& defHelp);

/// Those of `addInputOptions`, `--report`, `--drc-report` and `--threads`.
void addDesignOptions(Command& command, DesignArguments& design, const std::string& defHelp);

/// `--strategy`, which may be repeated. Each value is checked at once.
void addStrategyOption(Command& command, std::vector<std::string>& settings,
                       const std::string& help);

void addThreadsOption(Command& command, int32_t& threads);
void addBackendOption(Command& command, BackendMode& backend);
void addLayersOption(Command& command, std::optional<std::string>& layers);
void addTimeLimitOption(Command& command, std::optional<double>& seconds);

}  // namespace mikami
