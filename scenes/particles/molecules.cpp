#include "scenes/particles/molecules.h"

#include <algorithm>
#include <numeric>

#include "kernels/math/transcendental.h"

namespace spherelab {
namespace {

Vec3d each_of(Vec3d v, double (*function)(double)) {
  return {function(v.x), function(v.y), function(v.z)};
}

void move(Sphere& sphere, Vec3d by) { sphere.center = narrow(widen(sphere.center) + by); }

}  // namespace

Molecules::Molecules(const Particles& particles, std::span<const Bond> links)
    : box_(particles.cell.value()), roots_(particles.spheres.size()), walls_(roots_.size()) {
  // A union-find whose edges carry the walls between a particle and its parent.
  std::iota(roots_.begin(), roots_.end(), 0U);
  const auto root_of = [&](std::uint32_t i) {
    Vec3 walls{};
    for (; roots_[i] != i; i = roots_[i]) {
      walls_[i] += walls_[roots_[i]];
      roots_[i] = roots_[roots_[i]];
      walls += walls_[i];
    }
    return std::pair(i, walls);
  };
  std::vector<bool> is_endless(roots_.size());
  for (const auto& [a, b] : links) {
    const auto [root_a, walls_a] = root_of(a);
    const auto [root_b, walls_b] = root_of(b);
    const Vec3 apart =
        walls_a +
        narrow(box_.walls_between(particles.spheres[a].center, particles.spheres[b].center)) -
        walls_b;
    const auto [first, later] = std::minmax(root_a, root_b);
    if (is_endless[later] || (first == later && length_squared(apart) > 0))
      is_endless[first] = true;
    if (first == later) continue;
    roots_[later] = first;
    walls_[later] = later == root_b ? apart : -apart;
  }
  // A parent comes before its children.
  for (std::uint32_t i = 0; i < roots_.size(); ++i) {
    walls_[i] += walls_[roots_[i]];
    roots_[i] = roots_[roots_[i]];
  }
  for (std::uint32_t i = 0; i < roots_.size(); ++i) {
    if (!is_endless[roots_[i]]) continue;
    roots_[i] = i;
    walls_[i] = {};
    ++endless_;
  }
}

template <class Value>
std::vector<Vec3d> Molecules::means(const Value& value) const {
  std::vector<Vec3d> means(roots_.size());
  std::vector<std::uint32_t> counts(roots_.size());
  for (std::size_t i = 0; i < roots_.size(); ++i) {
    Vec3d& mean = means[roots_[i]];
    mean = mean + (value(i) - mean) * (1.0 / ++counts[roots_[i]]);
  }
  return means;
}

void Molecules::mend(Particles& particles) const {
  const std::vector<Vec3d> usual = means([&](std::size_t i) { return widen(walls_[i]); });
  for (std::size_t i = 0; i < roots_.size(); ++i)
    move(particles.spheres[i],
         box_.cartesian(each_of(usual[roots_[i]], std::round) - widen(walls_[i])));
}

void Molecules::wrap(Particles& particles) const {
  const Vec3d origin = particles.cell->origin;
  const std::vector<Vec3d> centers = means(
      [&](std::size_t i) { return box_.fractional(widen(particles.spheres[i].center) - origin); });
  for (std::size_t i = 0; i < roots_.size(); ++i)
    move(particles.spheres[i], box_.cartesian(each_of(centers[roots_[i]], std::floor)) * -1);
}

Vec3d periodic_center(const Particles& particles, std::span<const std::uint32_t> members) {
  // A mean of angles finds them, and the mean of their images nearest to that is exact.
  const PeriodicBox box(particles.cell.value());
  const auto place_of = [&](std::uint32_t i) { return widen(particles.spheres[i].center); };
  Vec3d cosines;
  Vec3d sines;
  for (const std::uint32_t i : members) {
    const Vec3d edges = box.fractional(place_of(i));
    const Vec3 turns = narrow(edges - each_of(edges, std::round));
    const kernel::Vec2 x = kernel::on_unit_circle(turns.x);
    const kernel::Vec2 y = kernel::on_unit_circle(turns.y);
    const kernel::Vec2 z = kernel::on_unit_circle(turns.z);
    cosines = cosines + Vec3d{x.x, y.x, z.x};
    sines = sines + Vec3d{x.y, y.y, z.y};
  }
  const auto angle = [](double cosine, double sine) {
    return kernel::turns_of({static_cast<float>(cosine), static_cast<float>(sine)});
  };
  const Vec3d rough = box.cartesian(
      {angle(cosines.x, sines.x), angle(cosines.y, sines.y), angle(cosines.z, sines.z)});
  Vec3d sum;
  for (const std::uint32_t i : members) sum = sum + box.shortest(place_of(i) - rough);
  return rough + sum * (1 / static_cast<double>(members.size()));
}

}  // namespace spherelab
