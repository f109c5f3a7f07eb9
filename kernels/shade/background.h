#pragma once

#include "kernels/traits.h"

namespace spherelab::kernel {

/// A transparent background lights the scene as the sky does, but the camera does not see it.
enum class BackgroundKind : uint32 { kColor, kSky, kTransparent };

struct Background {
  BackgroundKind kind;
  Vec3 color;
};

SPHERELAB_FN bool is_transparent(const Background& background) {
  return may_have(Feature::kTransparency) && background.kind == BackgroundKind::kTransparent;
}

/// The sky runs from white straight down to pale blue straight up.
SPHERELAB_FN Vec3 radiance_from(const Background& background, Vec3 direction) {
  if (!may_have(Feature::kSky) || background.kind == BackgroundKind::kColor)
    return background.color;
  const float height = 0.5f * (direction.y + 1.0f);
  return {1.0f - 0.5f * height, 1.0f - 0.3f * height, 1.0f};
}

}  // namespace spherelab::kernel
