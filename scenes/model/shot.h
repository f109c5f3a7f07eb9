#pragma once

#include <cstdint>
#include <optional>

#include "kernels/params.h"
#include "kernels/post/tone_map.h"
#include "scenes/model/style.h"
#include "scenes/model/vec3d.h"

namespace spherelab {

using kernel::Aov;
using kernel::Background;
using kernel::BackgroundKind;
using kernel::Integrator;

struct Camera {
  std::optional<Vec3d> eye;     ///< When absent, `complete_shot` frames the spheres.
  std::optional<Vec3d> target;  ///< When absent, the middle of the spheres.
  std::optional<Vec3d> view;    ///< From the target towards an eye that is to be framed.
  std::optional<Vec3d> up;
  double fov = 30;  ///< Vertical, in degrees.
  double lens_radius = 0;
  std::optional<double> focus_distance;  ///< When absent, the target is in focus.
  double near = 0;
  bool ortho = false;  ///< Shows as much as `fov` does at the target.

  Vec3d upward() const { return up.value_or(Vec3d{0, 1, 0}); }
};

/// Everything about a picture but the spheres: where it is taken from, and how.
struct Shot {
  Camera camera;
  Integrator integrator = Integrator::kPath;
  std::uint32_t width = 1920;
  std::uint32_t height = 1080;
  std::uint32_t samples = 64;
  std::uint32_t depth = 50;  ///< The most bounces after the camera ray.
  std::uint32_t seed = 0;
  std::optional<double> ao_distance;  ///< When absent, it follows the spheres' size.
  Background background{BackgroundKind::kSky, {}};
  double gamma = kernel::ToneMap::kSrgb;
  double exposure = 0;  ///< In stops. Like `gamma`, for 8-bit output only.
  Aov aov = Aov::kColor;
  Style style;

  kernel::ToneMap tone_map() const {
    if (aov != Aov::kColor) return {1, 1};  // Those are colours for display already.
    return {kernel::exp2(static_cast<float>(exposure)), static_cast<float>(gamma)};
  }
};

/// The default for data.
inline Shot figure_shot() {
  Shot shot;
  shot.integrator = Integrator::kStudio;
  shot.background = {BackgroundKind::kColor, kernel::splat(1)};
  return shot;
}

}  // namespace spherelab
