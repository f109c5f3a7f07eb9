#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace spherelab {

/// The running program's own file.
std::filesystem::path own_path();

struct ChildResult {
  int code;  ///< The exit code, or 128 plus the signal that ended it.
  std::string out, err;
};

/// Runs `words` to its end, with no shell. `environment` holds NAME=VALUE, on top of this
/// process's.
ChildResult run_child(const std::vector<std::string>& words,
                      const std::vector<std::string>& environment);

}  // namespace spherelab
