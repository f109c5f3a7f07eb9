#include "backends/accel/sample.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace spherelab {
namespace {

using kernel::Member;
using kernel::Vec3;

template <class Measure>
Quantiles quantiles_by(const std::vector<Member>& members, const Measure& measure) {
  std::vector<float> values(members.size());
  std::transform(members.begin(), members.end(), values.begin(), measure);
  return quantiles_of(std::move(values));
}

struct Neighbourhood {
  Vec3 center;
  double spacing;  ///< Between members there, as if they were in a lattice.
};

/// Of middling density, among a few.
Neighbourhood typical_neighbourhood(const std::vector<Member>& members, std::uint32_t count) {
  constexpr std::size_t kPlaces = 9;
  constexpr std::ptrdiff_t kNeighbours = 4;
  const double stands_for = 1.0 * count / static_cast<double>(members.size());
  std::vector<Neighbourhood> places;
  std::vector<float> squares(members.size());
  for (std::size_t i = 0; i < kPlaces; ++i) {
    const Vec3 center = members[(2 * i + 1) * members.size() / (2 * kPlaces)].center;
    std::transform(members.begin(), members.end(), squares.begin(),
                   [&](const Member& other) { return length_squared(other.center - center); });
    std::partial_sort(squares.begin(), squares.begin() + kNeighbours + 1, squares.end());
    const double in_unit_ball = 4 * std::numbers::pi / 3 / (kNeighbours * stands_for);
    places.push_back({center, std::sqrt(squares[kNeighbours]) * std::cbrt(in_unit_ball)});
  }
  std::sort(places.begin(), places.end(), [](auto& a, auto& b) { return a.spacing < b.spacing; });
  return places[kPlaces / 2];
}

/// Where the bulk is far smaller than the box around it, as with two distant clusters, a grid over
/// a part is better than one that is too coarse for all.
void narrow_to_a_cluster(BulkSample& sample, std::uint32_t count) {
  constexpr double kMostSpacingsAcross = 12;  // For each member along a side of a cube of them.
  if (count <= sample.members.size()) return;
  const auto [center, spacing] = typical_neighbourhood(sample.members, count);
  const auto side = static_cast<float>(kMostSpacingsAcross * std::cbrt(count) *
                                       std::max(spacing, 2 * sample.typical_size));
  if (native_max(sample.surroundings.high - sample.surroundings.low) <= 2 * side) return;
  sample.middle = center;
  sample.surroundings = {kernel::splat(-side / 2), kernel::splat(side / 2)};
}

}  // namespace

Quantiles quantiles_of(std::vector<float> values) {
  const auto ranked = [&](std::size_t rank) {
    const auto place = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(values.begin(), place, values.end());
    return *place;
  };
  const std::size_t outliers = values.size() / 32;
  return {ranked(outliers), ranked(values.size() / 2), ranked(values.size() - 1 - outliers)};
}

BulkSample sample_of(Device& device, const kernel::Bulk& bulk) {
  const std::uint32_t size = std::min(bulk.count, 1024U);
  const auto taken = device.make<Member>(std::size_t{2} * size);
  device.run(kernel::TakeSample{bulk.spheres, bulk.count, size, taken.get()}, size);
  std::vector<Member> members = device.fetch(taken.get(), std::size_t{2} * size);
  std::vector<float> strides(size);
  for (std::uint32_t i = 0; i < size; ++i) {
    strides[i] = sum_of_magnitudes(members[size + i].center - members[i].center);
  }
  members.resize(size);
  std::erase_if(members, [&](const Member& member) { return !bulk.holds(member); });

  const Quantiles x = quantiles_by(members, [](const Member& m) { return m.center.x; });
  const Quantiles y = quantiles_by(members, [](const Member& m) { return m.center.y; });
  const Quantiles z = quantiles_by(members, [](const Member& m) { return m.center.z; });
  const Quantiles sizes = quantiles_by(members, [](const Member& m) { return m.size; });
  const Vec3 middle{x.median, y.median, z.median};
  const Vec3 low = Vec3{x.low, y.low, z.low} - middle;
  const Vec3 high = Vec3{x.high, y.high, z.high} - middle;
  const Vec3 room = kernel::splat(1.5f * native_max(high - low) + 4 * sizes.high);
  BulkSample sample{
      .members = std::move(members),
      .middle = middle,
      .typical_size = sizes.median,
      .is_shuffled = quantiles_of(std::move(strides)).median > sum_of_magnitudes(high - low) / 8,
      .surroundings = {low - room, high + room}};
  narrow_to_a_cluster(sample, bulk.count);
  return sample;
}

}  // namespace spherelab
