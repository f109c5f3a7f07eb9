#pragma once

#include <array>
#include <span>
#include <string_view>

#include "scenes/model/scene.h"

namespace spherelab {

/// A number is the same in all three places, so arithmetic need not tell it from a vector.
using Triple = std::array<double, 3>;

/// What a formula can name. Each is a function of the settings, or of one sphere.
struct FormulaScope {
  const Settings& settings;
  std::uint32_t sphere_count;
  // Only within `each_sphere`:
  std::uint32_t index = 0;
  Sphere sphere = {};
  Vec3 color = {};
  Material material = {};
};

struct Variable {
  enum class Of { kPicture, kCamera, kScene, kSphere };

  std::string_view name;
  Of of;
  bool is_vector;
  Triple (*value)(const FormulaScope&);
};

std::span<const Variable> all_variables();

}  // namespace spherelab
