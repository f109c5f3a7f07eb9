#pragma once

#include <array>
#include <cstdint>

#include "kernels/math/vec3.h"
#include "support/text/names.h"

namespace spherelab {

/// 0xRRGGBB, as the web writes a colour.
using Srgb = std::uint32_t;

kernel::Vec3 linear_color(Srgb color);

enum class ColorMap { kViridis, kPlasma, kInferno, kCividis, kCoolwarm, kGray };

inline constexpr Names<ColorMap, 6> kColorMapNames{
    "colour map", {"viridis", "plasma", "inferno", "cividis", "coolwarm", "gray"}};

/// The values at the two ends of a colour map. `low` may be the greater.
struct Range {
  double low, high;

  bool operator==(const Range&) const = default;
};

/// Linear colours for numbers.
class ColorScale {
 public:
  ColorScale(ColorMap map, Range range);

  Range range() const { return range_; }

  /// Values beyond the range get the colours of its ends, and a NaN is grey.
  kernel::Vec3 color_of(double value) const;

 private:
  std::array<kernel::Vec3, 256> steps_{};
  Range range_;
};

}  // namespace spherelab
