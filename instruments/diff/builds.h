#pragma once

#include <string>
#include <vector>

#include "backends/session/session.h"

namespace spherelab {

struct BuildDifference {
  std::string what, reference, candidate;
};

/// The facts about two builds that are not the same. One that a build does not know is left out.
std::vector<BuildDifference> compare_builds(Session& session, const Variant& reference,
                                            const Variant& candidate);

}  // namespace spherelab
