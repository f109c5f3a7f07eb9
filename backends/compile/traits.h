#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "kernels/traits.h"

namespace spherelab {

/// A scene with more has Feature::kCrowd.
constexpr std::uint32_t kMostCachedSpheres = 4096;

/// What a specialised kernel may compile in: the integrator, the kinds of material, camera,
/// background and index, and the spheres of a tiny scene. Not the camera's place, the picture's
/// size, or where the spheres of any larger scene are.
struct SceneTraits {
  kernel::Traits known{};

  bool has(kernel::Feature feature) const { return (known.features & bit_of(feature)) != 0; }

  bool is_figure() const {
    using enum kernel::Feature;
    return has(kCapsules) || has(kLooks) || has(kVeils);
  }

  /// Which of kernels/pipelines.h renders such a picture, as in "path_grid". Nothing for the traits
  /// of no scene, which ask for code that renders any.
  std::optional<std::string> pipeline() const;

  /// The pipeline that takes its place when there is a user's shader.
  std::optional<std::string> shaded_pipeline() const;

  /// As kernels/traits.h reads them, with floats in hexadecimal.
  std::string definition() const;

  bool operator==(const SceneTraits& other) const;
};

}  // namespace spherelab
