#pragma once

#include "kernels/post/tone_map.h"
#include "kernels/steps/share.h"

// From the picture of a user's kernel, in its own layout, to a film.

namespace spherelab::kernel {

enum class ChannelType : uint32 { kByte, kShort, kFloat, kDouble };

struct PixelLayout {
  static constexpr uint32 kAbsent = ~0U;

  ChannelType type = ChannelType::kFloat;
  uint32 channels = 3;
  uint32 red = 0, green = 1, blue = 2, alpha = kAbsent;  ///< Their places in a pixel.
  bool is_bottom_up = false;
  float gamma = 1;  ///< As in ToneMap: the curve that the kernel has applied.
};

struct ImportPicture {
  const void* numbers;
  PixelLayout layout;
  float divisor;  ///< Of the colour, for a kernel that leaves a sum of samples.
  uint32 width, height;
  Rgba* pixels;

  SPHERELAB_FN float number(uint64 at) const {
    if (layout.type == ChannelType::kByte)
      return static_cast<float>(static_cast<const unsigned char*>(numbers)[at]) / 255.0f;
    if (layout.type == ChannelType::kShort)
      return static_cast<float>(static_cast<const unsigned short*>(numbers)[at]) / 65535.0f;
    return layout.type == ChannelType::kDouble
               ? static_cast<float>(static_cast<const double*>(numbers)[at])
               : static_cast<const float*>(numbers)[at];
  }

  /// Unlike `encode` it does not clamp, which would hide differences.
  SPHERELAB_FN float linear(float x) const {
    if (layout.gamma == 1 || !(x > 0 && x < 1e10f)) return x;
    if (layout.gamma == 2) return x * x;
    if (layout.gamma != ToneMap::kSrgb) return pow(x, layout.gamma);
    return x <= 0.04045f ? x / 12.92f : pow((x + 0.055f) / 1.055f, 2.4f);
  }

  SPHERELAB_FN void operator()(Share share) const {
    for (const uint32 i : share) {
      const uint32 row = layout.is_bottom_up ? height - 1 - i / width : i / width;
      const uint64 first = (uint64{row} * width + i % width) * layout.channels;
      const float alpha = layout.alpha == PixelLayout::kAbsent ? 1 : number(first + layout.alpha);
      const auto light = [&](uint32 channel) {
        return linear(number(first + channel) / divisor) * alpha;
      };
      pixels[i] = {light(layout.red), light(layout.green), light(layout.blue), alpha};
    }
  }
};

}  // namespace spherelab::kernel
