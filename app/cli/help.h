#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

namespace spherelab {

/// The version, and what the program was built with.
std::string version_text();

std::string general_help(std::span<const Subcommand> commands);
std::string command_help(const Subcommand& command);

/// "-o, --output FILE"
std::string spelling_of(const Flag& flag);

/// The words of usage lines, and what they mean.
std::vector<std::pair<std::string, std::string>> glossary();

}  // namespace spherelab
