#pragma once

#include "app/render/schedule.h"

namespace spherelab {

/// This process among those that mpirun or srun started. They never need to talk to each other, so
/// no MPI library is involved.
struct Rank {
  Shard shard;
  std::uint32_t on_node;
};

/// Throws an InputError if no launcher started this process.
Rank rank_from_environment();

}  // namespace spherelab
