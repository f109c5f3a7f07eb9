#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/compile/traits.h"
#include "backends/compile/variant.h"
#include "support/stages.h"

namespace spherelab {

/// How a kernel's code was made.
struct BuildReport {
  std::string compiler;
  std::vector<std::string> flags;
  Stages stages;              ///< Of "context", "compile" and "load", those that it went through.
  std::string source;         ///< A digest of the kernel's text.
  bool compiled_now = false;  ///< A compiler ran in this process, and no cache saved it the work.
  bool compiles_at_run_time = false;
  bool reads_tiles = false;           ///< Its camera rays are known to be the built-in kernel's.
  bool draws_whole_pictures = false;  ///< It cannot be given some of the rows, or more samples.
  std::optional<SceneTraits> traits;  ///< Those compiled in.
  /// SceneTraits::pipeline of the pictures that it renders, unless it renders all.
  std::optional<std::string> pipeline;
  std::optional<BlockSize> block;
  std::optional<int> registers;
  std::optional<int> local_bytes;  ///< For each thread: its stacks, and what was spilled.
  std::optional<int> spill_bytes;
  std::string log;  ///< The compiler's warnings.
};

}  // namespace spherelab
