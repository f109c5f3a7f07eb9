#include "app/render/rank.h"

#include <array>
#include <cstdlib>

#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

struct Launcher {
  const char *rank, *size, *on_node;
};

/// Slurm comes last, because mpirun may have been started inside one of its jobs. Only srun sets
/// its size: a batch script has SLURM_NTASKS too, but runs once.
constexpr std::array<Launcher, 5> kLaunchers{{
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_LOCAL_RANK"},
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"},
    {"PMI_RANK", "PMI_SIZE", "PMI_LOCAL_RANK"},  // Cray's mpiexec.
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"},
}};

}  // namespace

Rank rank_from_environment() {
  for (const Launcher& launcher : kLaunchers) {
    const char* const rank = std::getenv(launcher.rank);
    const char* const size = std::getenv(launcher.size);
    const char* const on_node = std::getenv(launcher.on_node);
    if (rank == nullptr || size == nullptr || on_node == nullptr) continue;
    const std::uint32_t count = parse_whole(launcher.size, size, 1, limits::kFrames);
    return {{parse_whole(launcher.rank, rank, 0, count - 1), count},
            parse_whole(launcher.on_node, on_node, 0, count - 1)};
  }
  throw InputError(
      "--distribute needs mpirun or srun to start it; in a job array, use --shard I/N");
}

}  // namespace spherelab
