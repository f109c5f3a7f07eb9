#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "tests/support/scratch.h"

namespace spherelab::test {

struct Finished {
  int code;  ///< The exit code, or 128 plus the signal that ended it.
  std::string out, err;
};

struct Launch {
  std::vector<std::string> arguments;
  std::vector<std::string> environment = {};  ///< NAME=VALUE, on top of this process's.
  std::string error_path = {};                ///< Where standard error goes, if not to `err`.
};

/// The spherelab that was built beside the tests, running in `folder`.
class Program {
 public:
  Program(const Scratch& folder, const Launch& launch);

  pid_t id() const { return id_; }
  Finished wait() const;

 private:
  Scratch streams_;
  pid_t id_ = 0;
};

/// A file that was built beside the tests.
std::string beside_tests(std::string_view name);

/// `command_line` is split at spaces.
Finished run(const Scratch& folder, std::string_view command_line,
             const std::vector<std::string>& environment = {});

}  // namespace spherelab::test
