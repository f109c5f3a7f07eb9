#pragma once

#include <vector>

#include "app/cli/command.h"

namespace spherelab {

/// The whole of a `main`: runs the command that the arguments name, reports what it throws, and
/// returns the exit code.
int run_program(std::vector<Subcommand> commands, int argc, char** argv);

}  // namespace spherelab
