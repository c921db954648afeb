#pragma once

#include "tools/cli/command_line.hpp"

// The subcommands, each with its options in a file of its own.

namespace mikami {

void addRouteCommand(CommandLine& commandLine);
void addEcoCommand(CommandLine& commandLine);
void addCheckCommand(CommandLine& commandLine);
void addViewCommand(CommandLine& commandLine);
void addProfileCommand(CommandLine& commandLine);
void addGenerateCommand(CommandLine& commandLine);

}  // namespace mikami
