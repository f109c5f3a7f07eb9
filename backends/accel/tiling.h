#pragma once

#include <cstdint>

#include "backends/accel/accel.h"
#include "kernels/trace/camera.h"
#include "kernels/trace/tiles.h"

namespace spherelab {

/// The tiles' lists for one camera, with the memory that they point to.
struct Tiling {
  kernel::TileLists lists{};
  std::vector<Memory> memory;
};

/// No picture depends on this.
enum class TileChoice { kFastest, kNone, kWhole, kToHorizons };

/// There are no lists if they would cost more than they save `samples` rays of each pixel, or take
/// more than a fixed amount of memory. Then camera rays search the accel as others do.
Tiling build_tiling(Device& device, const Accel& accel, const kernel::Camera& camera,
                    std::uint32_t samples, TileChoice choice = TileChoice::kFastest);

}  // namespace spherelab
