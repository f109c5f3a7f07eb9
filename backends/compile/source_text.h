#pragma once

#include <string>

#include "backends/code/ptx.h"

namespace spherelab {

/// Of a file that line information names: one of the built-in kernel's, or a user's. Empty if it
/// cannot be read.
std::string source_text(const std::string& file);

/// Without its indentation.
std::string source_text(const SourceLine& line);

}  // namespace spherelab
