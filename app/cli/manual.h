#pragma once

#include <span>
#include <string>

#include "app/cli/command.h"

// What is made from the same descriptions as --help.

namespace spherelab {

std::string man_page(std::span<const Subcommand> commands);

/// For "bash" or "zsh".
std::string completion_script(std::span<const Subcommand> commands, std::string_view shell);

}  // namespace spherelab
