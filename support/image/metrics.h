#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "kernels/post/difference.h"
#include "support/image/display.h"

namespace spherelab {

using kernel::Tolerance;

/// "0.001" is an absolute error and "4ulp" a number of floats. Throws an InputError.
Tolerance parse_tolerance(std::string_view text);

struct Metrics {
  std::uint64_t pixels = 0;
  std::uint64_t differing = 0;       ///< Beyond the tolerance.
  std::uint64_t differing_8bit = 0;  ///< Those of them that still differ after tone mapping.
  std::uint64_t differing_bits = 0;  ///< Whatever the tolerance.
  std::uint64_t non_finite = 0;      ///< Pixels with a NaN or an infinity on either side.
  float max_abs = 0;
  std::uint32_t max_ulp = 0;
  double rmse = 0;  ///< Over the finite red, green and blue values.
  std::optional<PixelPosition> worst;

  /// In decibels, for a peak of 1; infinite when `rmse` is 0.
  double psnr() const;
};

/// Throws an InputError if the sizes differ.
Metrics compare(const Image& reference, const Image& image, const Tolerance& tolerance,
                const ToneMap& map);

}  // namespace spherelab
