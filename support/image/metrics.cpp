#include "support/image/metrics.h"

#include <bit>
#include <cmath>

#include "kernels/post/develop.h"
#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

using kernel::Difference;

bool is_finite(const Rgba& p) {
  return kernel::is_finite({p.red, p.green, p.blue}) && kernel::is_finite(p.alpha);
}

double squared_error(const Rgba& a, const Rgba& b) {
  double sum = 0;
  for (const auto channel : {&Rgba::red, &Rgba::green, &Rgba::blue}) {
    const double error = double{a.*channel} - b.*channel;
    if (std::isfinite(error)) sum += error * error;
  }
  return sum;
}

}  // namespace

Tolerance parse_tolerance(std::string_view text) {
  const std::string lower = lower_case(text);
  const std::size_t unit = lower.rfind("ulp");
  if (lower.ends_with("ulp") || lower.ends_with("ulps")) {
    return {0, parse_whole("--tolerance in ulp", trim(text.substr(0, unit)), 0, UINT32_MAX)};
  }
  const double absolute = parse_number("--tolerance", text);
  return {static_cast<float>(checked_range("--tolerance", absolute, 0, kernel::kLargestFloat)), 0};
}

double Metrics::psnr() const { return -20 * std::log10(rmse); }

Metrics compare(const Image& reference, const Image& image, const Tolerance& tolerance,
                const ToneMap& map) {
  if (reference.width != image.width || reference.height != image.height) {
    throw InputError("the sizes differ: {}x{} and {}x{}", reference.width, reference.height,
                     image.width, image.height);
  }
  const auto shown = [&](const Rgba& pixel) {
    return std::bit_cast<std::uint32_t>(tone_map(pixel, map));
  };
  Metrics metrics;
  metrics.pixels = image.pixels.size();
  std::pair<bool, kernel::uint64> worst{};
  double squares = 0;
  for (std::uint32_t i = 0; i < image.pixels.size(); ++i) {
    const Rgba& a = reference.pixels[i];
    const Rgba& b = image.pixels[i];
    if (!is_finite(a) || !is_finite(b)) ++metrics.non_finite;
    const Difference difference = difference_of(a, b, tolerance);
    if (!difference.any_bit) continue;
    ++metrics.differing_bits;
    if (difference.counts) ++metrics.differing;
    if (difference.counts && shown(a) != shown(b)) ++metrics.differing_8bit;
    metrics.max_abs = std::max(metrics.max_abs, difference.absolute);
    metrics.max_ulp = std::max(metrics.max_ulp, difference.ulps);
    squares += squared_error(a, b);
    if (const std::pair rank(difference.counts, rank_of(difference, i)); rank > worst) {
      worst = rank;
      metrics.worst = {i % image.width, i / image.width};
    }
  }
  metrics.rmse = std::sqrt(squares / (3 * static_cast<double>(metrics.pixels)));
  return metrics;
}

}  // namespace spherelab
