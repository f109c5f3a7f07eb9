#include "backends/accel/tile_plan.h"

#include <algorithm>
#include <cmath>

namespace spherelab {
namespace {

using kernel::View;
using std::uint32_t;

View view_of(const kernel::Camera& camera) {
  const bool orthographic = camera.orthographic != 0;
  const double focus = length(widen(camera.forward));
  const double pixel = length(widen(camera.right)) / (orthographic ? 1 : focus);
  const double lens_radius = length(widen(camera.lens_x));
  const double half_width = camera.middle.x * pixel;
  const double half_height = camera.middle.y * pixel;
  const auto pair = [](double x, double y) {
    return kernel::Vec2{static_cast<float>(x), static_cast<float>(y)};
  };
  return {.eye = camera.eye,
          .right = narrow(normalize(widen(camera.right))),
          .down = narrow(normalize(widen(camera.down))),
          .forward = narrow(normalize(widen(camera.forward))),
          .middle = camera.middle,
          .pixels_per_unit = static_cast<float>(1 / pixel),
          .edge_slope = pair(half_width, half_height),
          .edge_secant = pair(std::hypot(1, half_width), std::hypot(1, half_height)),
          .near = camera.near,
          .lens_radius = static_cast<float>(lens_radius),
          .inverse_focus = static_cast<float>(1 / focus),
          .size = static_cast<float>(lens_radius + (orthographic ? half_width + half_height : 0)),
          .orthographic = orthographic};
}

uint32_t tiles_along(float half_side, uint32_t shift) {
  return ((static_cast<uint32_t>(2 * half_side) - 1) >> shift) + 1;
}

}  // namespace

TilePlan::TilePlan(const Accel& accel, const kernel::Camera& camera, uint32_t samples)
    : view_(view_of(camera)),
      rays_(4.0 * camera.middle.x * camera.middle.y * samples),
      weight_(1.0 * accel.bulk.count / static_cast<double>(accel.sample.members.size())) {
  std::vector<float> widths;
  std::vector<float> distances;
  for (const kernel::Member& member : accel.sample.members) {
    kernel::Outline outline{};
    if (!view_.project(member, outline)) continue;
    spans_.push_back(
        {static_cast<float>(view_.column_at(outline.high.x) - view_.column_at(outline.low.x)),
         static_cast<float>(view_.row_at(outline.high.y) - view_.row_at(outline.low.y))});
    widths.push_back(outline.high.x - outline.low.x);
    distances.push_back(outline.distance);
  }

  // A close view may have none of the sample in it.
  constexpr std::size_t kEnough = 32;
  if (distances.size() < kEnough) {
    for (const kernel::Member& member : accel.sample.members) {
      distances.push_back(static_cast<float>(length(widen(vector_to(member.center, view_.eye)))) -
                          member.size);
    }
  }
  const Quantiles seen = quantiles_of(std::move(distances));
  const double room = (seen.high - seen.low) / 2 + 4 * accel.sample.typical_size;
  nearest_ = std::max(seen.low - room, 0.0);
  depth_ = std::max(seen.high - nearest_, 0.0) + room;

  if (!widths.empty()) {
    // Small tiles make more entries, and large ones more tests for each ray. The sum is least here.
    const double members = weight_ * static_cast<double>(widths.size());
    const double tile = quantiles_of(std::move(widths)).median * std::cbrt(40 * members / rays_);
    best_shift_ = static_cast<uint32_t>(std::clamp(std::round(std::log2(tile)), 0.0, 6.0));
  }
  constexpr uint32_t kMostTiles = 1U << 20;  // The rest of a key is for depth.
  while (tiles_across(best_shift_) * tiles_down(best_shift_) >= kMostTiles) ++best_shift_;
}

uint32_t TilePlan::tiles_across(uint32_t shift) const { return tiles_along(view_.middle.x, shift); }
uint32_t TilePlan::tiles_down(uint32_t shift) const { return tiles_along(view_.middle.y, shift); }

double TilePlan::entries(uint32_t shift) const {
  const double tile = 1U << shift;
  double sum = 0;
  for (const kernel::Vec2 span : spans_) sum += (1 + span.x / tile) * (1 + span.y / tile);
  return sum * weight_;
}

kernel::TileLists TilePlan::lists(uint32_t shift, uint32_t key_bits) const {
  kernel::TileLists lists{};
  lists.shift = shift;
  lists.tiles_across = tiles_across(shift);
  const uint32_t tile_bits = kernel::bit_width(tiles_across(shift) * tiles_down(shift));
  constexpr uint32_t kFewestDepthBits = 9;
  const uint32_t bits = tile_bits + kFewestDepthBits <= key_bits ? key_bits : 32;
  lists.depth_bits = std::min(bits - tile_bits, 16U);
  lists.last_depth = static_cast<float>((1U << lists.depth_bits) - 1);
  lists.depth_scale = static_cast<float>(1 / depth_);
  lists.depth_shift = static_cast<float>(-nearest_ / depth_);
  return lists;
}

}  // namespace spherelab
