#pragma once

#include "kernels/film/pixel_sum.h"
#include "kernels/math/transcendental.h"
#include "kernels/shade/background.h"

namespace spherelab::kernel {

/// The light from one direction.
struct Skylight {
  Vec3 radiance;
  float pdf;  ///< With which the environment's `sample` gives that direction, over solid angle.
};

/// A latitude-longitude picture of the light from far away.
struct Environment {
  /// Rows from the zenith. Alpha is a texel's pdf, times the sine of the angle from the zenith.
  const Rgba* texels;
  /// A CDF over each row, and last one over the rows. Null if no texel stands out.
  const float* cdfs;
  uint32 width, height;
  Vec3 ahead, right, up;  ///< The picture's middle is ahead.

  SPHERELAB_FN bool exists() const { return may_have(Feature::kEnvironment) && texels != nullptr; }
  SPHERELAB_FN bool is_sampled() const {
    return may_have(Feature::kEnvironment) && cdfs != nullptr;
  }

  SPHERELAB_FN Skylight from(Vec3 direction) const {
    const Vec2 level{dot(direction, ahead), dot(direction, right)};
    const float sine = sqrt(fma(level.x, level.x, square(level.y)));
    return at({(turns_of(level) + 0.5f) * static_cast<float>(width),
               2 * turns_of({dot(direction, up), sine}) * static_cast<float>(height)},
              sine);
  }

  SPHERELAB_FN Skylight sample(Vec2 u, Vec3& direction) const {
    uint32 row = 0;
    uint32 column = 0;
    const float y = invert(cdfs + uint64{height} * width, height, u.y, row);
    const float x = invert(cdfs + uint64{row} * width, width, u.x, column);
    const Vec2 level = on_unit_circle(x / static_cast<float>(width) - 0.5f);
    const Vec2 polar = on_unit_circle(0.5f * y / static_cast<float>(height));
    direction =
        renormalize(fma(up, polar.x, fma(ahead, level.x * polar.y, right * (level.y * polar.y))));
    return at({x, y}, polar.y);
  }

 private:
  /// Where a piecewise linear `cdf`, which begins at 0 and is listed from its next value, reaches
  /// `u`.
  SPHERELAB_FN static float invert(const float* cdf, uint32 count, float u, uint32& piece) {
    float below = 0;
    float above = 1;
    SPHERELAB_NO_UNROLL
    for (uint32 high = count - 1; piece < high;) {
      const uint32 middle = (piece + high) / 2;
      const float value = load(cdf + middle);
      if (u < value) {
        high = middle;
        above = value;
      } else {
        piece = middle + 1;
        below = value;
      }
    }
    return static_cast<float>(piece) + (u - below) / (above - below);
  }

  /// `position` is in texels. Radiance is bilinear, and the pdf is that of the nearest texel.
  SPHERELAB_FN Skylight at(Vec2 position, float sine) const {
    // A NaN becomes 0, so no ray reads outside the picture.
    const Vec2 from_corner{min(max(position.x, 0.0f), static_cast<float>(width)) + 0.5f,
                           min(max(position.y, 0.0f), static_cast<float>(height)) + 0.5f};
    const auto x = static_cast<uint32>(from_corner.x);
    const auto y = static_cast<uint32>(from_corner.y);
    const Vec2 within{from_corner.x - static_cast<float>(x), from_corner.y - static_cast<float>(y)};
    const auto in_row = [&](uint32 row) {
      const Rgba* const texel = texels + uint64{row} * width;
      return mix(load(texel + (x == 0 ? width : x) - 1), load(texel + (x == width ? 0 : x)),
                 within.x);
    };
    const Rgba found = mix(in_row(y == 0 ? 0 : y - 1), in_row(min(y, height - 1)), within.y);
    return {{found.red, found.green, found.blue}, found.alpha / max(sine, 0x1p-20f)};
  }

  SPHERELAB_FN static Rgba mix(const Rgba& a, const Rgba& b, float t) {
    return {fma(b.red - a.red, t, a.red), fma(b.green - a.green, t, a.green),
            fma(b.blue - a.blue, t, a.blue), t < 0.5f ? a.alpha : b.alpha};
  }
};

/// The camera's own rays see an environment only in place of the sky.
SPHERELAB_FN Vec3 radiance_from(const Background& background, const Environment& environment,
                                const Ray& ray) {
  if (environment.exists() && (ray.from != kNoSphere || background.kind == BackgroundKind::kSky))
    return environment.from(ray.direction).radiance;
  return radiance_from(background, ray.direction);
}

}  // namespace spherelab::kernel
