#include "scenes/particles/atomic_weights.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "scenes/particles/elements.h"

namespace spherelab {
namespace {

/// From hydrogen to uranium; 0 for an element that has none.
constexpr std::array<double, 92> kAtomicWeights{
    1.008,   4.003,  6.941,   9.012,   10.811,  12.011,  14.007,  15.999,  18.998,  20.180,
    22.990,  24.305, 26.982,  28.086,  30.974,  32.063,  35.451,  39.948,  39.098,  40.078,
    44.956,  47.867, 50.942,  51.996,  54.938,  55.845,  58.933,  58.693,  63.546,  65.38,
    69.723,  72.630, 74.922,  78.971,  79.904,  83.798,  85.468,  87.62,   88.906,  91.224,
    92.906,  95.95,  0,       101.07,  102.906, 106.42,  107.868, 112.414, 114.818, 118.710,
    121.760, 127.60, 126.904, 131.293, 132.905, 137.327, 138.905, 140.116, 140.908, 144.242,
    0,       150.36, 151.964, 157.25,  158.925, 162.500, 164.930, 167.259, 168.934, 173.045,
    174.967, 178.49, 180.948, 183.84,  186.207, 190.23,  192.217, 195.084, 196.967, 200.592,
    204.38,  207.2,  208.980, 0,       0,       0,       0,       0,       0,       232.038,
    231.036, 238.029};

}  // namespace

std::optional<std::string_view> element_of_mass(double mass, double tolerance) {
  const auto distance = [&](double weight) { return std::abs(weight - mass); };
  const auto* const nearest = std::ranges::min_element(kAtomicWeights, {}, distance);
  if (*nearest == 0 || !(distance(*nearest) <= tolerance)) return std::nullopt;
  return element_with_number(static_cast<unsigned>(nearest - kAtomicWeights.begin()) + 1);
}

}  // namespace spherelab
