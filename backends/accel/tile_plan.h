#pragma once

#include <cstdint>
#include <vector>

#include "backends/accel/accel.h"
#include "kernels/trace/camera.h"

namespace spherelab {

/// What an accel's sample says of the tiles for one camera, before the device does any work.
class TilePlan {
 public:
  TilePlan(const Accel& accel, const kernel::Camera& camera, std::uint32_t samples);

  const kernel::View& view() const { return view_; }
  double rays() const { return rays_; }

  // Tiles are 2^shift pixels wide.
  std::uint32_t best_shift() const { return best_shift_; }
  std::uint32_t tiles_across(std::uint32_t shift) const;
  std::uint32_t tiles_down(std::uint32_t shift) const;
  double entries(std::uint32_t shift) const;

  /// With nothing in them yet. Keys have at most `key_bits`, if that leaves enough for depth.
  kernel::TileLists lists(std::uint32_t shift, std::uint32_t key_bits) const;

 private:
  kernel::View view_;
  double rays_;
  double weight_;                    ///< How many members each of the sample stands for.
  std::vector<kernel::Vec2> spans_;  ///< Of those in view, in pixels.
  std::uint32_t best_shift_ = 3;
  double nearest_ = 0, depth_ = 1;  ///< The distances that keys tell apart.
};

}  // namespace spherelab
