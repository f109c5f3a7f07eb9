#include "backends/accel/loose.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "scenes/model/vec3d.h"

namespace spherelab {
namespace {

using kernel::LooseSet;
using kernel::LooseSpheres;

/// Far more than the kernel's rounding can turn a ray or move a point, as a fraction.
constexpr double kSlack = 1e-5;

/// The unit vectors whose dot product with `axis` is at least `cosine`.
struct Cone {
  Vec3d axis;
  double cosine;
};

constexpr Cone kEverywhere{{}, -1};

/// The directions in which a ray from any point of one sphere can hit another. Nothing if they
/// overlap.
std::optional<Cone> cone_between(const kernel::Sphere& from, const kernel::Sphere& to) {
  const Vec3d between = widen(to.center) - widen(from.center);
  const double reach = std::abs(static_cast<double>(from.radius)) + to.radius;
  if (length(between) < reach) return std::nullopt;
  const double sine = std::min(reach / length(between) + kSlack, 1.0);
  return Cone{normalize(between), std::sqrt(1 - sine * sine) - kSlack};
}

/// The best that the vectors of a heading can do, in two measures of nearness to a cone's axis.
/// One is tight for narrow cones and the other for wide ones. Both add up over components.
struct Nearness {
  double distance_squared, dot;

  Nearness operator+(const Nearness& other) const {
    return {distance_squared + other.distance_squared, dot + other.dot};
  }
};

std::array<Nearness, kernel::kHeadingSteps> nearness_of_steps(double component) {
  constexpr double kHalfStep = 0.5 / kernel::kHeadingScale;
  std::array<Nearness, kernel::kHeadingSteps> steps{};
  for (std::uint32_t step = 0; step < steps.size(); ++step) {
    const double middle = (step - 8.0) / kernel::kHeadingScale;
    const double gap = std::max(std::abs(component - middle) - kHalfStep, 0.0);
    steps[step] = {gap * gap, component * middle + std::abs(component) * kHalfStep};
  }
  return steps;
}

void mark_cone(const Cone& cone, std::uint32_t slot, std::span<LooseSet> headings) {
  const auto xs = nearness_of_steps(cone.axis.x);
  const auto ys = nearness_of_steps(cone.axis.y);
  auto heading = headings.begin();
  for (const Nearness& z : nearness_of_steps(cone.axis.z)) {
    for (const Nearness& y : ys) {
      for (const Nearness& x : xs) {
        const Nearness best = x + y + z;
        const bool meets = best.dot >= cone.cosine && best.distance_squared <= 2 - 2 * cone.cosine;
        *heading++ |= meets ? 1U << slot : 0;
      }
    }
  }
}

/// One of the picture's two axes.
struct PictureAxis {
  Vec3d step;  ///< One pixel's.
  double middle;
  std::span<LooseSet, kernel::kViewBands> bands;
};

/// `center` is relative to the eye.
void mark_bands(const kernel::Camera& camera, const PictureAxis& axis, std::uint32_t band_pixels,
                Vec3d center, double reach, std::uint32_t slot) {
  const Vec3d forward = widen(camera.forward);
  const double across = dot(center, normalize(axis.step));
  const double ahead = dot(center, normalize(forward));
  // How far the centre is past the plane of the rays that enter a band.
  const auto past_edge = [&](std::uint32_t band) {
    const double edge = (1.0 * band * band_pixels - axis.middle) * length(axis.step);
    if (camera.orthographic != 0) return across - edge;
    const double slope = edge / length(forward);
    return (across - slope * ahead) / std::sqrt(1 + slope * slope);
  };
  for (std::uint32_t band = 0; band < kernel::kViewBands; ++band) {
    if (past_edge(band) >= -reach && past_edge(band + 1) <= reach) axis.bands[band] |= 1U << slot;
  }
}

kernel::ViewBands bands_of(const LooseSpheres& loose, const kernel::Camera& camera) {
  kernel::ViewBands bands{};
  const auto longer_side =
      static_cast<std::uint32_t>(2 * std::max(camera.middle.x, camera.middle.y));
  bands.shift = static_cast<std::uint32_t>(std::bit_width((longer_side - 1) / kernel::kViewBands));
  const Vec3d eye = widen(camera.eye.anchor) + widen(camera.eye.offset);
  const double view_size = longer_side * length(widen(camera.right));
  for (std::uint32_t slot = 0; slot < loose.count; ++slot) {
    const Vec3d center = widen(loose.spheres[slot].center) - eye;
    const double radius = loose.spheres[slot].radius;
    // A ray through a lens strays from the central one by at most this much at the sphere.
    const double focal_lengths = (length(center) + radius) / length(widen(camera.forward));
    const double blur = length(widen(camera.lens_x)) * std::max(focal_lengths, 1.0);
    const double reach = radius + blur + kSlack * (length(center) + radius + view_size);
    for (const PictureAxis& axis :
         {PictureAxis{widen(camera.right), camera.middle.x, bands.columns},
          PictureAxis{widen(camera.down), camera.middle.y, bands.rows}}) {
      mark_bands(camera, axis, 1U << bands.shift, center, reach, slot);
    }
  }
  return bands;
}

}  // namespace

LooseSpheres loose_spheres(std::vector<kernel::Member> members, float size_of_others) {
  std::sort(members.begin(), members.end(), [](const auto& a, const auto& b) {
    return std::pair(a.size, a.index) < std::pair(b.size, b.index);
  });
  float smallest = size_of_others;
  float largest = 0;
  for (const kernel::Member& member : members) {
    smallest = std::min(smallest, member.size);
    largest = std::max(largest, member.size);
  }

  LooseSpheres loose{};
  for (auto member = members.begin(); member != members.end(); ++member) {
    const auto is_twin = [&](const kernel::Member& other) { return are_twins(*member, other); };
    if (std::any_of(members.begin(), member, is_twin)) continue;
    // Nobody looks at the ground of a sphere that is among the smallest and is dwarfed by another.
    constexpr float kDwarfs = 16;
    if (member->size >= std::min(smallest * kDwarfs, largest / kDwarfs))
      loose.giants |= 1U << loose.count;
    loose.spheres[loose.count] = {member->center, member->size};
    loose.indices[loose.count++] = member->index;
  }
  return loose;
}

std::vector<kernel::LooseSet> find_sightlines(std::span<const kernel::Sphere> spheres,
                                              LooseSpheres& loose) {
  using kernel::Viewpoint;
  const auto count = static_cast<std::uint32_t>(spheres.size());
  std::vector<LooseSet> table(first_sightline(count, Viewpoint::kSurface));
  for (std::uint32_t from = 0; from < count; ++from) {
    const auto row = [&](Viewpoint viewpoint) {
      return std::span(table).subspan(first_sightline(from, viewpoint));
    };
    for (std::uint32_t slot = 0; slot < loose.count; ++slot) {
      if (loose.indices[slot] == from) continue;
      const auto from_surface = cone_between(spheres[from], loose.spheres[slot]);
      const auto from_center = cone_between({spheres[from].center, 0}, loose.spheres[slot]);
      mark_cone(from_surface.value_or(kEverywhere), slot, row(Viewpoint::kSurface));
      mark_cone(from_center.value_or(kEverywhere), slot, row(Viewpoint::kCenter));
      if (!from_surface) loose.overlapping |= 1U << from;
    }
  }
  return table;
}

void aim(LooseSpheres& loose, const kernel::Camera& camera) {
  loose.bands = bands_of(loose, camera);
  loose.pivot = camera.eye.anchor;
  loose.ordinary = loose.huge = 0;
  for (std::uint32_t slot = 0; slot < loose.count; ++slot) {
    const Vec3d center = widen(loose.spheres[slot].center) - widen(loose.pivot);
    const double radius = loose.spheres[slot].radius;
    const double power = dot(center, center) - radius * radius;
    loose.from_pivot[slot] = {narrow(center), static_cast<float>(power)};
    // From farther than about a sixteenth of its radius, the usual test is as precise as the view.
    const bool is_huge = (loose.giants >> slot & 1) != 0 && std::abs(power) <= radius * radius / 8;
    (is_huge ? loose.huge : loose.ordinary) |= 1U << slot;
  }
}

}  // namespace spherelab
