#pragma once

#include "kernels/film/pixel_sum.h"
#include "kernels/math/transcendental.h"

namespace spherelab::kernel {

/// How linear light becomes 8-bit values.
struct ToneMap {
  float gain;   ///< 2^exposure.
  float gamma;  ///< 1 is linear; kSrgb selects the sRGB curve.

  static constexpr float kSrgb = 0;
};

/// Display values with straight (not premultiplied) alpha.
struct alignas(4) Rgba8 {
  unsigned char red, green, blue, alpha;
};

SPHERELAB_FN unsigned char to_byte(float x) {
  return static_cast<unsigned char>((static_cast<uint32>(saturate(x) * 510.0f) + 1) / 2);
}

SPHERELAB_FN float encode(float linear, float gamma) {
  const float x = saturate(linear);
  if (gamma == 1) return x;
  if (gamma != ToneMap::kSrgb) return pow(x, 1.0f / gamma);
  return x <= 0.0031308f ? 12.92f * x : 1.055f * pow(x, 1.0f / 2.4f) - 0.055f;
}

SPHERELAB_FN Rgba8 tone_map(const Rgba& pixel, const ToneMap& map) {
  const float gain = pixel.alpha > 0 ? map.gain / pixel.alpha : 0.0f;
  return {to_byte(encode(pixel.red * gain, map.gamma)),
          to_byte(encode(pixel.green * gain, map.gamma)),
          to_byte(encode(pixel.blue * gain, map.gamma)), to_byte(pixel.alpha)};
}

}  // namespace spherelab::kernel
