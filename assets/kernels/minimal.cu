// A whole kernel from scratch: one ray through each pixel's centre, tested against every sphere.
//
//   spherelab render weekend --kernel assets/kernels/minimal.cu

#include <cmath>

#include "kernels/entry.h"

using spherelab::kernel::RenderParams;
using spherelab::kernel::Vec3;

extern "C" __global__ void spherelab_render(const __grid_constant__ RenderParams params) {
  const unsigned x = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned row = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= params.film.width || row >= params.batch.row_count) return;
  const unsigned y = params.batch.first_row + row;

  const auto& camera = params.camera;
  const Vec3 direction = normalize(camera.forward + camera.right * (x + 0.5f - camera.middle.x) +
                                   camera.down * (y + 0.5f - camera.middle.y));

  float nearest = INFINITY;
  Vec3 color{0.7f, 0.8f, 1.0f};
  for (unsigned i = 0; i < params.scene.geometry.sphere_count; ++i) {
    const auto sphere = params.scene.geometry.spheres[i];
    const Vec3 to_center = sphere.center - camera.eye.anchor;
    const float along = dot(to_center, direction);
    const Vec3 aside = to_center - direction * along;
    const float half_chord = std::sqrt(sphere.radius * sphere.radius - dot(aside, aside));
    const float distance = along - half_chord;
    if (!(distance > 0 && distance < nearest)) continue;  // A miss is a NaN.
    nearest = distance;
    color = params.scene.surfaces[i].color * (half_chord / std::abs(sphere.radius));
  }
  params.film.pixels[y * params.film.width + x] = {color.x, color.y, color.z, 1.0f};
}
