#pragma once

#include "kernels/math/sampler.h"
#include "kernels/shade/material.h"
#include "kernels/shade/shader_inputs.h"
#include "kernels/trace/contact.h"

// All that a user's shader sees of the scene. It is included before the shader's own text.

namespace spherelab::kernel {

/// A sphere that emits.
struct LightSource {
  Vec3 center;
  float radius;
  Vec3 emission;
  uint32 index;  ///< Among all the spheres.
};

/// Where a ray has hit a sphere. Vectors are in the scene's space.
struct SurfacePoint {
  Vec3 position;
  Vec3 normal;     ///< Unit length, on the side that the ray came from.
  Vec3 to_eye;     ///< Unit length, back along the ray.
  float distance;  ///< Along the ray.
  Vec3 color;      ///< The sphere's own, linear. For a miss, the background's light.
  Vec3 center;
  float radius;
  uint32 index;
  Vec3 camera_right, camera_up;  ///< Unit length, for lights that follow the camera.
  Vec3 random_direction;  ///< Uniform over the unit sphere, and new for each sample and bounce.
  float ao_distance;
  void* scene;  ///< For the functions below.

  bool is_hit;    ///< False if `trace` found nothing. There is then no surface to describe.
  bool is_front;  ///< The ray came from outside the material.
  uint32 bounce;  ///< 0 for a camera ray, and one more with each `trace`.
  Vec2 uv;        ///< Longitude, with +z in the middle, and latitude from the +y pole; 0 to 1.
  Material material;
  Vec2 pixel;       ///< Where the sample is in the picture, in pixels from the top left corner.
  Vec2 resolution;  ///< The picture's width and height.
  float time;       ///< That of --time.
  uint32 light_count;
  Contact contact;  ///< More precise than `position`, for rays to leave from.
  Sampler sampler;

  /// One of the `light_count` lamps. Past those it has no emission.
  SPHERELAB_LINKED_FN LightSource light(uint32 number) const;
  /// The light of the background or the environment, whatever may be in the way.
  SPHERELAB_LINKED_FN Vec3 background(Vec3 direction) const;

  /// Uniform in [0, 1). Each `draw` is a number of its own, new for each sample and bounce.
  SPHERELAB_LINKED_FN float random(uint32 draw) const;
  /// The same draw, as a point of the unit square.
  SPHERELAB_LINKED_FN Vec2 random2(uint32 draw) const;

  /// The picture of --texture, over black; see Texture::at.
  SPHERELAB_FN Vec3 texture(Vec2 place) const {
    const Rgba texel = inputs().texture.at(place);
    return {texel.red, texel.green, texel.blue};
  }
  SPHERELAB_FN float texture_alpha(Vec2 place) const { return inputs().texture.at(place).alpha; }

  /// Declares a parameter, and gives what --param says, or else `usual`. The host reads the
  /// declaration from the source, so its arguments must be literals.
  template <uint32 kSize>
  SPHERELAB_FN Vec3 parameter(const char (&name)[kSize], Vec3 usual, float /*least*/,
                              float /*most*/) const {
    return inputs().parameter(key_of(name, kSize - 1), usual);
  }
  template <uint32 kSize>
  SPHERELAB_FN float parameter(const char (&name)[kSize], float usual, float least,
                               float most) const {
    return parameter(name, splat(usual), least, most).x;
  }

  SPHERELAB_LINKED_FN const ShaderInputs& inputs() const;

  // What `trace` calls.
  SPHERELAB_LINKED_FN SurfacePoint next_towards(Vec3 direction) const;
  SPHERELAB_LINKED_FN SurfacePoint next_from(Vec3 origin, Vec3 direction) const;
};

/// Whether a ray that leaves `point` along the unit `direction` hits a sphere within `distance`.
SPHERELAB_LINKED_FN bool is_blocked(const SurfacePoint& point, Vec3 direction, float distance);

}  // namespace spherelab::kernel

using spherelab::kernel::SurfacePoint;  // NOLINT(misc-unused-using-decls)
using spherelab::kernel::Vec3;          // NOLINT(misc-unused-using-decls)

/// The function that a shader defines: the linear light that `point` sends to the eye. It has C++
/// linkage, so that one with other parameters does not link.
SPHERELAB_LINKED_FN spherelab::kernel::Vec3 shade(const spherelab::kernel::SurfacePoint& point);
