#include "support/image/visibility.h"

#include <algorithm>
#include <cmath>

#include "support/parallel.h"

namespace spherelab {

std::string_view Visibility::verdict() const {
  // The FLIP of an even change of lightness that can just be noticed, by about 2.3 in L*.
  constexpr double kNoticeable = 0.1;
  if (flip_max == 0) return "no";
  if (flip_max < kNoticeable) return "hardly";
  return flip < kNoticeable / 2 ? "in places" : "yes";
}

std::array<double, 3> relative_squared_errors(const Rgba& reference, const Rgba& pixel) {
  const auto of = [](double expected, double value) {
    const double error = (value - expected) * (value - expected) / (expected * expected + 0.01);
    return std::isfinite(error) ? error : 0;
  };
  return {of(reference.red, pixel.red), of(reference.green, pixel.green),
          of(reference.blue, pixel.blue)};
}

FlipMap flip_map(const Image& reference, const Image& image, const ToneMap& map) {
  return flip_map(develop(reference, map), develop(image, map));
}

Visibility visibility_of(const Image& reference, const Image& image, const FlipMap& flip) {
  // Summed by rows, so that the figures do not depend on the number of threads.
  std::vector<Visibility> rows(image.height);
  parallel_for(rows.size(), 16, [&](std::size_t begin, std::size_t end) {
    for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
      Visibility sums;
      for (std::uint32_t x = 0; x < image.width; ++x) {
        sums.flip += flip.at(x, y);
        sums.flip_max = std::max<double>(sums.flip_max, flip.at(x, y));
        for (const double error : relative_squared_errors(reference.at(x, y), image.at(x, y)))
          sums.relative_mse += error;
      }
      rows[y] = sums;
    }
  });
  const auto pixels = static_cast<double>(image.pixels.size());
  Visibility whole;
  for (const Visibility& row : rows) {
    whole.flip += row.flip / pixels;
    whole.flip_max = std::max(whole.flip_max, row.flip_max);
    whole.relative_mse += row.relative_mse / (3 * pixels);
  }
  return whole;
}

double mean_squared_difference(const DisplayImage& a, const DisplayImage& b) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < a.pixels.size(); ++i) {
    const Rgba8 p = over_black(a.pixels[i]);
    const Rgba8 q = over_black(b.pixels[i]);
    for (const std::int64_t steps : {p.red - q.red, p.green - q.green, p.blue - q.blue})
      sum += steps * steps;
  }
  return static_cast<double>(sum) / (255.0 * 255 * 3 * static_cast<double>(a.pixels.size()));
}

}  // namespace spherelab
