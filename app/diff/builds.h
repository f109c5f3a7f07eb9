#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "backends/session/session.h"

namespace spherelab {

/// The instructions in PTX text that bear on rounding. ptxas may fuse more than the PTX shows.
struct InstructionCounts {
  int fused = 0;
  int approximate = 0;
  int flushing = 0;
  int double_precision = 0;

  bool operator==(const InstructionCounts&) const = default;
};

InstructionCounts count_instructions(std::string_view ptx);

struct BuildDifference {
  std::string what, reference, candidate;
};

/// The facts about two builds that are not the same. One that a build does not know is left out.
std::vector<BuildDifference> compare_builds(Session& session, const Variant& reference,
                                            const Variant& candidate);

}  // namespace spherelab
