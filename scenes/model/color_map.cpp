#include "scenes/model/color_map.h"

#include <algorithm>
#include <cmath>

#include "kernels/math/transcendental.h"

namespace spherelab {
namespace {

using kernel::Vec3;

/// Evenly spaced stops of the maps that Matplotlib has under these names.
constexpr std::array<std::array<Srgb, 9>, kColorMapNames.words.size()> kStops{{
    {0x440154, 0x472c7a, 0x3b518b, 0x2c718e, 0x21908d, 0x27ad81, 0x5cc863, 0xaadc32, 0xfde725},
    {0x0d0887, 0x4b03a1, 0x7d03a8, 0xa82296, 0xcb4679, 0xe56b5d, 0xf89441, 0xfdc328, 0xf0f921},
    {0x000004, 0x1f0c48, 0x550f6d, 0x88226a, 0xba3655, 0xe35933, 0xf98c0a, 0xf9c932, 0xfcffa4},
    {0x00224e, 0x18376f, 0x424e6c, 0x60646f, 0x7c7b78, 0x9a9376, 0xbbad6d, 0xddc858, 0xfee838},
    {0x3b4cc0, 0x6180e9, 0x8caffe, 0xb7cff9, 0xdcdddd, 0xf4c5ad, 0xf49a7b, 0xde614d, 0xb40426},
    {0x000000, 0x202020, 0x404040, 0x606060, 0x808080, 0x9f9f9f, 0xbfbfbf, 0xdfdfdf, 0xffffff},
}};

Vec3 channels_of(Srgb color) {
  const auto channel = [&](int shift) { return static_cast<float>(color >> shift & 0xff) / 255; };
  return {channel(16), channel(8), channel(0)};
}

Vec3 decoded(Vec3 color) {
  const auto decode = [](float x) {
    return x <= 0.04045f ? x / 12.92f : kernel::saturate(kernel::pow((x + 0.055f) / 1.055f, 2.4f));
  };
  return {decode(color.x), decode(color.y), decode(color.z)};
}

}  // namespace

Vec3 linear_color(Srgb color) { return decoded(channels_of(color)); }

ColorScale::ColorScale(ColorMap map, Range range) : range_(range) {
  const auto& stops = kStops.at(static_cast<std::size_t>(map));
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const float at =
        static_cast<float>(i * (stops.size() - 1)) / static_cast<float>(steps_.size() - 1);
    const std::size_t stop = std::min(static_cast<std::size_t>(at), stops.size() - 2);
    const float beyond = at - static_cast<float>(stop);
    steps_[i] =
        decoded(channels_of(stops[stop]) * (1 - beyond) + channels_of(stops[stop + 1]) * beyond);
  }
}

Vec3 ColorScale::color_of(double value) const {
  if (std::isnan(value)) return kernel::splat(0.3f);
  const double share = std::clamp((value - range_.low) / (range_.high - range_.low), 0.0, 1.0);
  return steps_[std::min(static_cast<std::size_t>(share * static_cast<double>(steps_.size())),
                         steps_.size() - 1)];
}

}  // namespace spherelab
