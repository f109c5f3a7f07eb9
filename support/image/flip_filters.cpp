#include "support/image/flip_filters.h"

#include <cmath>
#include <numbers>

namespace spherelab {
namespace {

using std::numbers::pi;

/// A screen 0.7 m wide with 3840 pixels, seen from 0.7 m.
constexpr double kPixelsPerDegree = 3840 * pi / 180;

/// In pixels: half the width of the eye's edge detectors, which is 0.082 degrees.
constexpr double kFeatureSigma = 0.5 * 0.082 * kPixelsPerDegree;
constexpr int kFeatureReach = 9;  // Three of those, rounded up.

template <class Weight>
Taps taps_of(int reach, const Weight& weight_at) {
  Taps taps;
  for (int x = 0; x <= reach; ++x) taps.weights.push_back(static_cast<float>(weight_at(x)));
  return taps;
}

template <class Weight>
double sum_within(int reach, const Weight& weight_at) {
  double sum = 0;
  for (int x = -reach; x <= reach; ++x) sum += weight_at(x);
  return sum;
}

/// One term of a contrast sensitivity function, with the paper's parameter b.
struct Sensitivity {
  double b;

  double operator()(int x) const { return std::exp(-std::pow(pi * x / kPixelsPerDegree, 2) / b); }

  double sum() const { return sum_within(FlipFilters::kReach, *this); }
  /// Over the plane, with the paper's parameter a.
  double volume(double a) const { return a * std::sqrt(pi / b) * sum() * sum(); }

  Taps taps() const {
    int reach = FlipFilters::kReach;
    while ((*this)(reach) < 1e-8) --reach;  // Too little for a float sum to show.
    return taps_of(reach, [&](int x) { return (*this)(x) / sum(); });
  }
};

double feature_gaussian(int x) { return std::exp(-std::pow(x / kFeatureSigma, 2) / 2); }

/// Its positive weights add up to 1, and its negative ones to -1.
Taps balanced(double (*weight_at)(int), float mirror) {
  const double above = sum_within(kFeatureReach, [&](int x) { return std::fmax(weight_at(x), 0); });
  const double below = above - sum_within(kFeatureReach, weight_at);
  Taps taps = taps_of(kFeatureReach,
                      [&](int x) { return weight_at(x) / (weight_at(x) > 0 ? above : below); });
  taps.mirror = mirror;
  return taps;
}

}  // namespace

FlipFilters::FlipFilters() {
  constexpr Sensitivity kWide{0.04}, kNarrow{0.025};
  luminance = Sensitivity{0.0047}.taps();
  red_green = Sensitivity{0.0053}.taps();
  blue_yellow_wide = kWide.taps();
  blue_yellow_narrow = kNarrow.taps();
  wide_share = static_cast<float>(kWide.volume(34.1) / (kWide.volume(34.1) + kNarrow.volume(13.5)));

  across = balanced(feature_gaussian, 1);
  edge = balanced([](int x) { return x * feature_gaussian(x); }, -1);
  point =
      balanced([](int x) { return (std::pow(x / kFeatureSigma, 2) - 1) * feature_gaussian(x); }, 1);
}

}  // namespace spherelab
