#include "scenes/model/statistics.h"

#include <algorithm>
#include <vector>

#include "support/parallel.h"

namespace spherelab {
namespace {

/// A prime step visits distinct spheres and cannot fall in with a lattice's period.
constexpr std::size_t kPrimeStep = 2'654'435'761;

/// The lower median, or another quantile, of `measure` over at most `most` spheres, which must not
/// be empty.
template <class Measure>
double sampled_median(std::span<const Sphere> spheres, std::size_t most, const Measure& measure,
                      double share = 0.5) {
  std::vector<double> values(std::min(most, spheres.size()));
  parallel_for(values.size(), 8, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      values[i] = measure(spheres[i * kPrimeStep % spheres.size()]);
    }
  });
  std::sort(values.begin(), values.end());
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

constexpr std::size_t kSampleSize = 255;

}  // namespace

double typical_radius(std::span<const Sphere> spheres, double share) {
  if (spheres.empty()) return 1;
  return sampled_median(
      spheres, kSampleSize, [](const Sphere& s) { return std::abs(s.radius); }, share);
}

std::vector<Sphere> sampled(std::span<const Sphere> spheres, std::size_t most) {
  std::vector<Sphere> sample(std::min(most, spheres.size()));
  for (std::size_t i = 0; i < sample.size(); ++i)
    sample[i] = spheres[i * kPrimeStep % spheres.size()];
  return sample;
}

std::optional<double> typical_spacing(std::span<const Sphere> spheres) {
  if (spheres.empty()) return std::nullopt;
  // Each of these scans all the spheres, so the sample is small.
  const double squared = sampled_median(spheres, 63, [&](const Sphere& sphere) {
    double nearest = HUGE_VAL;
    for (const Sphere& other : spheres) {
      const Vec3d between = widen(other.center) - widen(sphere.center);
      if (between != Vec3d{}) nearest = std::min(nearest, dot(between, between));
    }
    return nearest;
  });
  return std::isfinite(squared) ? std::optional(std::sqrt(squared)) : std::nullopt;
}

Bulk bulk_of(std::span<const Sphere> spheres) {
  if (spheres.size() < 4) return {};
  const std::vector<Sphere> sample = sampled(spheres, 4095);
  std::vector<double> values(sample.size());
  const auto nth = [&](std::size_t n, const auto& measure) {
    std::ranges::transform(sample, values.begin(), measure);
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(n));
    return values[n];
  };
  const auto median = [&](float Vec3::*axis) {
    return nth(sample.size() / 2, [&](const Sphere& s) { return s.center.*axis; });
  };
  const Vec3d center{median(&Vec3::x), median(&Vec3::y), median(&Vec3::z)};
  const auto reach_without = [&](std::size_t count) {
    const double reach = nth(sample.size() - 1 - count, [&](const Sphere& s) {
      return length(widen(s.center) - center) + std::abs(s.radius);
    });
    return reach > 0 ? reach : HUGE_VAL;
  };
  // The more of them there are, the further out they must be.
  const std::size_t few = sample.size() < 8 ? 0 : std::max<std::size_t>(sample.size() / 20, 1);
  return {center, std::min(6 * reach_without(few), 40 * reach_without(sample.size() / 4))};
}

}  // namespace spherelab
