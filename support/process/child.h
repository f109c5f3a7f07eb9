#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace spherelab {

/// The running program's own file.
std::filesystem::path own_path();

/// Starts `words`, with no shell; a name with no slash is looked for on the PATH. `environment`
/// holds NAME=VALUE, on top of this process's. Each pair of `descriptors` is one of this process's
/// and the number that the child knows it by.
pid_t start_child(const std::vector<std::string>& words,
                  const std::vector<std::string>& environment,
                  const std::vector<std::pair<int, int>>& descriptors);

/// Becomes the program that `words` names.
[[noreturn]] void replace_process(const std::vector<std::string>& words);

/// Returns its exit code, or 128 plus the signal that ended it.
int wait_for_child(pid_t id);

struct ChildResult {
  int code;
  std::string out, err;
};

/// Runs a child to its end.
ChildResult run_child(const std::vector<std::string>& words,
                      const std::vector<std::string>& environment);

}  // namespace spherelab
