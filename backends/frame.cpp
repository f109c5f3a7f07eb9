#include "backends/frame.h"

#include <algorithm>

namespace spherelab {
namespace {

/// Whole passes over the picture if the budget allows one; otherwise a band of one pass.
kernel::Batch next_batch(const Shot& shot, std::uint64_t rows_done, std::uint64_t budget) {
  const auto sample = static_cast<std::uint32_t>(rows_done / shot.height);
  const auto row = static_cast<std::uint32_t>(rows_done % shot.height);
  const std::uint64_t rows = std::max<std::uint64_t>(budget / shot.width, 1);
  const auto at_most = [](std::uint64_t count, std::uint32_t most) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, most));
  };
  if (row > 0 || rows < shot.height) return {row, at_most(rows, shot.height - row), sample, 1};
  return {0, shot.height, sample, at_most(rows / shot.height, shot.samples - sample)};
}

}  // namespace

Pacer cautious_pacer(const World& world, const Shot& shot) {
  const std::uint64_t rays = world.device().info().architecture > 0 ? 1U << 18 : 1U << 14;
  const bool visits_every_light = shot.integrator == Integrator::kWhitted;
  return Pacer(rays / (visits_every_light ? std::max(world.view().lights.count, 1U) : 1));
}

Tally render_frame(Renderer& renderer, const World& world, const Shot& shot, Film& film,
                   Pacer& pacer, const FrameOptions& options) {
  Tally total;
  const std::uint64_t all_rows = std::uint64_t{shot.height} * shot.samples;
  for (std::uint64_t rows_done = 0; rows_done < all_rows;) {
    const kernel::Batch batch = next_batch(shot, rows_done, pacer.budget());
    const bool more_to_come = batch.first_sample + batch.sample_count < shot.samples;
    const Tally tally =
        renderer.render(world, shot, {batch, more_to_come, options.count_rays}, film);
    const std::uint64_t rows = std::uint64_t{batch.row_count} * batch.sample_count;
    pacer.record(rows * shot.width, tally.kernel_ms);
    total += tally;
    rows_done += rows;
    if (options.on_progress) {
      options.on_progress(static_cast<double>(rows_done) / static_cast<double>(all_rows));
    }
  }
  return total;
}

}  // namespace spherelab
