#pragma once

#include "tests/support/errors.h"
#include "tests/support/program.h"

namespace spherelab::test {

/// Runs the program on files that a test writes, with a cache of its own.
class WithUserFiles : public testing::Test {
 protected:
  Finished spherelab(const std::string& words, std::vector<std::string> environment = {}) const {
    environment.push_back("SPHERELAB_CACHE_DIR=" + cache.folder().string());
    return run(scratch, words, environment);
  }

  testing::AssertionResult does_not_build(const std::string& flags,
                                          std::string_view message) const {
    const Finished finished = spherelab("kernel " + flags);
    if (finished.code != 4)
      return testing::AssertionFailure() << "code " << finished.code << ": " << finished.err;
    return contains(finished.err, message);
  }

  Scratch scratch, cache;
};

}  // namespace spherelab::test
