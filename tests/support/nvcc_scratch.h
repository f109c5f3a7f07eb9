#pragma once

#include "backends/compile/nvcc.h"
#include "support/build_config.h"
#include "support/process/child.h"
#include "support/text/numbers.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace spherelab::test {

/// A folder in which files are built as a user would build them.
struct NvccScratch : Scratch {
  /// `command_line` is split at spaces, and @ stands for the folder.
  void nvcc(std::string_view command_line) const {
    std::vector<std::string> words{Nvcc::instance().path()};
    if (!build::kCudaHostCompiler.empty())
      words.push_back("-ccbin=" + std::string(build::kCudaHostCompiler));
    for (const std::string_view word : split(command_line, ' '))
      words.push_back(word.starts_with('@') ? path(word.substr(1)) : std::string(word));
    const ChildResult result = run_child(words, {});
    EXPECT_EQ(result.code, 0) << result.err;
  }
};

}  // namespace spherelab::test
