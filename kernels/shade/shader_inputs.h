#pragma once

#include "kernels/film/pixel_sum.h"

// What the settings give to a shader. All of it is data, so a change needs no compiling.

namespace spherelab::kernel {

/// A picture in linear light, which repeats in both directions.
struct Texture {
  const Rgba* texels;  ///< Rows from the top. Null if there is no picture, which reads as white.
  uint32 width, height;

  /// Bilinear. `uv` runs from 0,0 at the top left corner to 1,1 at the bottom right.
  SPHERELAB_FN Rgba at(Vec2 uv) const {
    if (texels == nullptr) return {1, 1, 1, 1};
    const Span across = span_at(uv.x, width);
    const Span down = span_at(uv.y, height);
    const auto in_row = [&](uint32 row) {
      const Rgba* const first = texels + uint64{row} * width;
      return blend(load(first + across.before), load(first + across.after), across.weight);
    };
    return blend(in_row(down.before), in_row(down.after), down.weight);
  }

 private:
  struct Span {
    uint32 before, after;
    float weight;  ///< Of `after`.
  };

  SPHERELAB_FN static Span span_at(float coordinate, uint32 count) {
    // A NaN becomes 0, so no lookup reads outside the picture.
    const float place =
        fma(saturate(coordinate - floor(coordinate)), static_cast<float>(count), 0.5f);
    const auto after = static_cast<uint32>(place);
    return {(after == 0 ? count : after) - 1, after == count ? 0 : after,
            place - static_cast<float>(after)};
  }

  SPHERELAB_FN static Rgba blend(const Rgba& a, const Rgba& b, float t) {
    return {fma(b.red - a.red, t, a.red), fma(b.green - a.green, t, a.green),
            fma(b.blue - a.blue, t, a.blue), fma(b.alpha - a.alpha, t, a.alpha)};
  }
};

/// The FNV-1a hash of a parameter's name, which the compiler works out for a literal.
SPHERELAB_FN constexpr uint32 key_of(const char* name, uint32 length) {
  uint32 key = 0x811c9dc5U;
  SPHERELAB_UNROLL
  for (uint32 i = 0; i < length; ++i)
    key = (key ^ static_cast<unsigned char>(name[i])) * 0x01000193U;
  return key;
}

/// Values go by name and not by place, so they still fit a shader that has been edited.
struct alignas(16) GivenParameter {
  Vec3 value;  ///< A single number is in all three.
  uint32 key;
};

struct ShaderInputs {
  Texture texture;
  const GivenParameter* parameters;
  uint32 parameter_count;
  float time;  ///< In seconds.

  SPHERELAB_FN Vec3 parameter(uint32 key, Vec3 usual) const {
    SPHERELAB_NO_UNROLL
    for (uint32 i = 0; i < parameter_count; ++i) {
      const GivenParameter given = load(parameters + i);
      if (given.key == key) usual = given.value;
    }
    return usual;
  }
};

}  // namespace spherelab::kernel
