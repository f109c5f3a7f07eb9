#pragma once

#include <cstddef>
#include <vector>

#include "backends/accel/sample.h"
#include "kernels/trace/geometry_layout.h"

// Sorts spheres that are on a device into a grid or a tree, there. Every device runs the same
// steps, and no picture depends on which of the two is built.

namespace spherelab {

/// What rays can hit, with the memory that it points to, apart from the spheres themselves.
struct Accel {
  kernel::Geometry geometry{};
  kernel::Bulk bulk{};
  BulkSample sample;
  std::vector<Memory> memory;
  std::size_t bytes = 0;

  template <class T>
  T* keep(const DeviceArray<T>& array, std::size_t count) {
    memory.push_back(array);
    bytes += count * sizeof(T);
    return array.get();
  }
};

enum class AccelChoice { kFastest, kBvh };

/// A grid, with a tree for any spheres far from the rest. Where cells cannot part the spheres, as
/// when they overlap deeply, a tree holds them all. `count` includes the balls of `capsules`.
Accel build_accel(Device& device, const kernel::Sphere* spheres, std::uint32_t count,
                  AccelChoice choice = AccelChoice::kFastest,
                  const kernel::Capsules& capsules = {});

}  // namespace spherelab
