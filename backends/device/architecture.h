#pragma once

#include <optional>
#include <span>

// Which GPU runs which code. Architectures are numbers: 90 for sm_90. cmake/Architectures.cmake has
// the same rules.

namespace spherelab {

/// The kernel takes its argument as a __grid_constant__, which earlier ones lack.
constexpr int kOldestArchitecture = 70;

/// The GPUs of Jetson and DRIVE boards.
constexpr bool is_tegra(int architecture) {
  return architecture == 72 || architecture == 87 || architecture == 88 || architecture == 101 ||
         architecture == 110;
}

/// The newest of `built`, which is sorted, whose machine code a GPU runs. Later GPUs of one
/// generation run it too, unless either side is a Tegra.
constexpr std::optional<int> cubin_for(int gpu, std::span<const int> built) {
  std::optional<int> newest;
  for (const int code : built) {
    const bool is_earlier = code < gpu && code / 10 == gpu / 10;
    if (code == gpu || (is_earlier && !is_tegra(code) && !is_tegra(gpu))) newest = code;
  }
  return newest;
}

}  // namespace spherelab
