#pragma once

#include <span>
#include <vector>

#include "kernels/trace/tree.h"
#include "scenes/layout/member.h"

namespace spherelab {

struct HostTree {
  std::vector<kernel::Node> nodes;
  kernel::Link root = kernel::kNoLink;
  Vec3 origin{};
};

/// Builds the tree over `members`, which it reorders, with boxes relative to `origin`. Splits
/// follow the binned surface area heuristic: Wald, "On fast Construction of SAH-based Bounding
/// Volume Hierarchies", 2007. The result does not depend on the number of threads.
HostTree build_tree(std::span<Member> members, Vec3 origin);

}  // namespace spherelab
