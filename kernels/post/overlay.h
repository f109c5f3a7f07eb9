#pragma once

#include "kernels/post/difference.h"
#include "kernels/post/tone_map.h"

// The colour that shows how a pixel differs from the reference's.

namespace spherelab::kernel {

/// `overlay_color` draws the first three. The others are the host's.
enum class OverlayMode : uint32 { kHeat, kMask, kSigned, kFlip, kRelative };

/// The scale of errors is logarithmic, from 10^kLeastDecade (under an ulp of a dim pixel) to 1.
constexpr int32 kLeastDecade = -9;

struct Overlay {
  OverlayMode mode;
  ToneMap tone_map;
  Tolerance tolerance;
  float gain;  ///< Multiplies errors before they meet the scale.
};

SPHERELAB_FN Rgba8 mask_color() { return {255, 0, 255, 255}; }
SPHERELAB_FN Rgba8 non_finite_color() { return {0, 255, 128, 255}; }

/// Where an error lies on the scale, from 0 to 1.
SPHERELAB_FN float scale_position(float error) {
  constexpr float kLog2Of10 = 3.321928f;
  return saturate(1.0f - log2(max(error, 1e-30f)) / (kLeastDecade * kLog2Of10));
}

SPHERELAB_FN Rgba8 opaque(Vec3 color) {
  return {to_byte(color.x), to_byte(color.y), to_byte(color.z), 255};
}

/// Through three colours, which rise in brightness so that the order survives colour blindness.
SPHERELAB_FN Vec3 ramp(float position, Vec3 low, Vec3 middle, Vec3 high) {
  const float twice = 2.0f * position;
  return twice < 1 ? low + (middle - low) * twice : middle + (high - middle) * (twice - 1.0f);
}

SPHERELAB_FN Vec3 heat_ramp(float position) {
  return ramp(position, {0.2f, 0.1f, 0.65f}, {0.95f, 0.3f, 0.25f}, {1, 1, 0.55f});
}

SPHERELAB_FN Rgba8 heat_color(float position) { return opaque(heat_ramp(position)); }

/// Orange where the pixel is brighter than the reference's, blue where it is darker.
SPHERELAB_FN Rgba8 signed_color(float position, bool brighter) {
  const Vec3 warm = ramp(position, {0.35f, 0.14f, 0.02f}, {0.95f, 0.5f, 0.1f}, {1, 0.95f, 0.7f});
  return opaque(brighter ? warm : Vec3{warm.z, warm.y, warm.x});
}

/// The picture as a dark grey, for the eye to find its way by.
SPHERELAB_FN Rgba8 dimmed(const Rgba& pixel, const ToneMap& map, float brightness) {
  const float luminance = dot({pixel.red, pixel.green, pixel.blue}, {0.2126f, 0.7152f, 0.0722f});
  return opaque(splat(brightness * encode(luminance * map.gain, map.gamma)));
}

SPHERELAB_FN Rgba8 overlay_color(const Rgba& reference, const Rgba& pixel, const Overlay& overlay) {
  const Difference difference = difference_of(reference, pixel, overlay.tolerance);
  const bool is_mask = overlay.mode == OverlayMode::kMask;
  if (!difference.counts) return dimmed(reference, overlay.tone_map, is_mask ? 0.4f : 0.15f);
  if (is_mask) return mask_color();
  if (difference.non_finite) return non_finite_color();
  const float position = scale_position(difference.absolute * overlay.gain);
  if (overlay.mode == OverlayMode::kHeat) return heat_color(position);
  const float change =
      (pixel.red - reference.red) + (pixel.green - reference.green) + (pixel.blue - reference.blue);
  return signed_color(position, change >= 0);
}

/// Traversal cost is shown on the heat colours, from 1 test to 2^kCostDoublings.
constexpr int32 kCostDoublings = 9;

}  // namespace spherelab::kernel
