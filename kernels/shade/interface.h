#pragma once

#include "kernels/params_layout.h"

namespace spherelab::kernel {

/// Whether the surface of `glass` at `contact` parts two media. If it does, `glass.ior` becomes the
/// ratio of their indices.
SPHERELAB_FN bool parts_media(const SceneView& scene, const Contact& contact, Vec3 color,
                              Material& glass) {
  const Media& media = scene.media;
  if (!media.exist()) return true;
  const bool is_hollow = contact.radius < 0;
  const Surroundings found =
      surroundings_of(media, scene.geometry.spheres, contact, !is_hollow && glass.ior >= 1);
  if (found.is_overridden) return false;
  if (found.own == Surroundings::kNone) return true;

  const bool is_in_other = found.around != Surroundings::kNone;
  const float outside = is_in_other ? load(media.indices + found.around) : 1.0f;
  const float inside = load(media.indices + found.own);
  glass.ior = is_hollow ? outside : inside / outside;
  if (inside != outside) return true;

  glass.roughness = 0;
  if (is_hollow || !is_in_other) return !is_hollow;
  const Surface other = load(scene.surfaces + load(&media.nodes[found.around].sphere));
  return glass.transparency != load(&scene.materials[other.material].transparency) ||
         sum_of_magnitudes(color - other.color) != 0;
}

/// The ray that goes straight on through a surface which parts nothing. It starts a little past its
/// rounding, or two surfaces that meet there could hand it back and forth for ever.
SPHERELAB_FN Ray passed_through(const Contact& contact, Vec3 direction) {
  Ray ray = contact.ray_towards(direction, true);
  const float step = 4 * kRoundingMargin * sum_of_magnitudes(ray.origin.offset);
  ray.origin.offset = fma(direction, step, ray.origin.offset);
  return ray;
}

}  // namespace spherelab::kernel
