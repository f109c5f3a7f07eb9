#include <array>

#include "scenes/builtins/builtins.h"
#include "scenes/builtins/dice.h"
#include "scenes/model/color_map.h"
#include "scenes/model/projection.h"

// Scenes of side^3 spheres in the shapes that simulations give: mostly empty, dense in places, and
// with a few spheres far from the rest. Particles are about one unit across.

namespace spherelab {
namespace {

/// A scene that takes side^3 spheres and no more, so that a generator need not count them.
class Specimen {
 public:
  /// `eye` is in sides.
  Specimen(std::uint32_t side, Vec3d eye) : count_(std::size_t{side} * side * side) {
    scene_.reserve(count_);
    scene_.add_material(diffuse());
    scene_.settings = crowd_settings(eye * side);
  }

  std::size_t room() const { return count_ - scene_.spheres.size(); }

  void add(Vec3d center, double radius, Vec3 color) {
    if (room() > 0) scene_.add_sphere({narrow(center), static_cast<float>(radius)}, {color, 0});
  }

  Scene take() && { return std::move(scene_); }

 private:
  std::size_t count_;
  Scene scene_;
};

Vec3 blend(Vec3 from, Vec3 to, double share) {
  return from + (to - from) * static_cast<float>(std::clamp(share, 0.0, 1.0));
}

Vec3d point_in_ball(Dice& dice) {
  while (true) {
    const Vec3d point{dice.roll(-1, 2), dice.roll(-1, 2), dice.roll(-1, 2)};
    if (dot(point, point) < 1 && point != Vec3d{}) return point;
  }
}

Vec3d any_direction(Dice& dice) { return normalize(point_in_ball(dice)); }

/// From 1 up. One in x^2 is above x.
double heavy_tailed(Dice& dice) { return 1 / std::sqrt(1.0 - dice.roll()); }

/// Much like a sine, with a period of 1.
double swell(double x) {
  const double phase = 2 * (x - std::floor(x)) - 1;
  return 4 * phase * (std::abs(phase) - 1);
}

/// Smooth blotches from -1 to 1, about half a unit wide.
double mottle(Vec3d p) {
  return (swell(p.x + 0.3 * swell(0.7 * p.y)) + swell(0.9 * p.y + 0.3 * swell(0.8 * p.z)) +
          swell(1.1 * p.z + 0.3 * swell(0.6 * p.x))) /
         3;
}

/// Sites of a close-packed slab: square layers `width` across, from y = 0 down without end.
Vec3d site_in_slab(std::size_t index, std::size_t width) {
  const std::size_t row = index / width % width;
  const std::size_t layer = index / width / width;
  const double shift = 0.5 * (static_cast<double>(layer % 2) - static_cast<double>(width));
  return {static_cast<double>(index % width) + shift, -0.71 * static_cast<double>(layer),
          static_cast<double>(row) + shift};
}

}  // namespace

Scene dew_scene(std::uint32_t side) {
  Specimen dew(side, {1.2, 0.65, 2.3});
  Dice dice;
  const double radius = 0.549 * side;  // Which leaves about one in a hundred for the vapour.
  const std::size_t width = side + side / 4 + 1;
  for (std::size_t i = 0; i < 3 * width * width * width / 2; ++i) {
    const Vec3d site = site_in_slab(i, width) + Vec3d{0.25, 1.1 * radius, 0.25};
    if (length(site) > radius * (1.004 + 0.035 * mottle(site * (0.9 / radius)))) continue;
    dew.add(site + point_in_ball(dice) * 0.35, 0.5,
            blend({0.03f, 0.2f, 0.6f}, {0.25f, 0.75f, 0.85f}, 0.5 + 0.5 * site.y / radius));
  }
  while (dew.room() > 0) {
    const Vec3d place = point_in_ball(dice) * 3.5;
    if (length(place) > 1.05) dew.add(place * radius, 0.5, {0.9f, 0.45f, 0.15f});
  }
  return std::move(dew).take();
}

Scene impact_scene(std::uint32_t side) {
  Specimen slab(side, {2, 1.6, 2.7});
  Dice dice;
  const double crater = 0.3 * side;
  for (std::size_t i = 0; slab.room() > 0; ++i) {
    Vec3d site = site_in_slab(i, 2 * std::size_t{side} + side / 4);
    const double out = length({site.x, 2.8 * site.y, site.z}) / crater;
    const double heat = 1 / (1 + 0.25 * out * out * out * out);
    const Vec3d shake = point_in_ball(dice);
    if (out < 1 && dice.roll() < 0.15f) {
      // Thrown out in a cone, a few of them a hundred times as far as most.
      const Vec3d heading = normalize(Vec3d{site.x, 0, site.z} + shake) + Vec3d{0, 1.3, 0};
      const double flown = heavy_tailed(dice) - 0.9;
      slab.add((heading + shake * 0.4) * (flown * crater), 0.5,
               blend({1, 0.7f, 0.1f}, {0.7f, 0.05f, 0.03f}, flown / 2));
    } else if (out >= 1) {
      site.y += 0.25 * crater * heat * swell(0.7 * (out - 1)) / out;
      slab.add(site + shake * (0.5 * heat), 0.5,
               blend({0.4f, 0.47f, 0.58f}, {1, 0.35f, 0.05f}, 1.3 * heat));
    }
  }
  return std::move(slab).take();
}

Scene membrane_scene(std::uint32_t side) {
  // A lipid in each leaflet, tail to tail.
  constexpr std::array kBeads{-2.8, -2.0, -1.2, -0.4, 0.4, 1.2, 2.0, 2.8};
  constexpr double kRim = 0.8;  // The cosine of the angle from the pore's middle to its edge.
  constexpr double kGoldenAngle = 137.50776405003785;
  const std::size_t pairs = (std::size_t{side} * side * side - 1) / kBeads.size() + 1;
  const double radius = 3 + 0.26 * std::sqrt(static_cast<double>(pairs));
  Specimen membrane(side, Vec3d{1.6, 1.2, 3.3} * (radius / side));
  Dice dice;
  const ViewAxes pore = view_axes({0.1, 0.6, 0.8}, {0, 1, 0});
  Vec3d around = pore.right;
  for (std::size_t i = 0; i < pairs; ++i) {
    const double along = kRim - (1 + kRim) * static_cast<double>(i) / static_cast<double>(pairs);
    around = normalize(turned(around, pore.forward, kGoldenAngle));
    const Vec3d normal = pore.forward * along + around * std::sqrt(1 - along * along);
    const double middle = radius * (1 + 0.07 * mottle(normal * 0.8)) + dice.roll(-0.3f, 0.6f);
    const bool is_raft = mottle(normal * 2.3) + dice.roll(0, 0.2f) > 0.45;
    const Vec3 outside = is_raft ? Vec3{0.85f, 0.25f, 0.3f} : Vec3{0.2f, 0.6f, 0.6f};
    for (const double height : kBeads) {
      const Vec3d center = normal * (middle + height) + point_in_ball(dice) * 0.2;
      if (std::abs(height) < kBeads.back()) {
        membrane.add(center, 0.42, {0.9f, 0.8f, 0.45f});
      } else {
        membrane.add(center, 0.55, height > 0 ? outside : outside * 0.3f);
      }
    }
  }
  return std::move(membrane).take();
}

Scene coils_scene(std::uint32_t side) {
  Specimen coils(side, {2.6, 1.9, 4.6});
  Dice dice;
  const ColorScale colors(ColorMap::kPlasma, {0, 1});
  while (coils.room() > 0) {
    const Vec3d home = point_in_ball(dice) * (1.6 * side);
    const Vec3 color = colors.color_of(dice.roll(0.1f, 0.85f));
    // A stiff random walk. Its pull towards home makes it a globule, or leaves it an open coil.
    const bool is_folded = dice.roll() < 0.6f;
    const double pull = is_folded ? 0.004 : 0.0002;
    Vec3d bead;
    Vec3d heading = any_direction(dice);
    for (std::uint32_t i = 0; i < side * (is_folded ? 60 : 6); ++i) {
      coils.add(home + bead, 0.5, color);
      const Vec3d inward = bead * (-pull * length(bead));
      heading = normalize(heading + point_in_ball(dice) * 0.6 + inward);
      bead = bead + heading * 0.7;
    }
  }
  return std::move(coils).take();
}

Scene stars_scene(std::uint32_t side) {
  struct Cluster {
    Vec3d center;
    double size;  ///< Holds half of its stars.
    float share;  ///< Of all stars, with the clusters before it.
  };
  constexpr std::array<Cluster, 4> kClusters{{{{0, 0, 0}, 0.55, 0.8f},
                                              {{1.9, 0.5, -0.6}, 0.2, 0.91f},
                                              {{-1.7, -0.5, 0.5}, 0.14, 0.97f},
                                              {{-1.2, 0.9, -0.4}, 0.08, 1}}};
  Specimen stars(side, {1, 1.1, 5});
  Dice dice;
  while (stars.room() > 0) {
    const float pick = dice.roll();
    const Cluster& cluster =
        *std::ranges::find_if(kClusters, [&](const Cluster& c) { return pick < c.share; });
    const double tail = heavy_tailed(dice);
    const double out = std::sqrt(tail * tail - 1);
    const double mass = std::min(std::sqrt(heavy_tailed(dice)), 8.0);
    const Vec3 dwarf = blend({1, 0.85f, 0.45f}, {0.75f, 0.2f, 0.1f}, out / 2.5);
    stars.add((cluster.center + any_direction(dice) * (cluster.size * out)) * side, 0.13 * mass,
              mass > 3 ? Vec3{0.3f, 0.55f, 1} : dwarf);
  }
  return std::move(stars).take();
}

Scene riverbed_scene(std::uint32_t side) {
  // One stone lies in each plot, so a grain has only that one to keep out of.
  constexpr std::size_t kPlots = 8;
  Specimen bed(side, {0.7, 1.9, 2.2});
  Dice dice;
  const std::size_t width = 3 * std::size_t{side};
  const double plot = static_cast<double>(width) / kPlots;
  std::array<std::array<Sphere, kPlots>, kPlots> stones{};
  for (std::size_t row = 0; row < kPlots; ++row) {
    for (std::size_t column = 0; column < kPlots; ++column) {
      const double size = dice.roll();
      const double radius = 0.07 + 0.4 * size * size;
      const auto within = [&](std::size_t index) {
        return static_cast<double>(index) - 0.5 * kPlots + radius + dice.roll() * (1 - 2 * radius);
      };
      const Vec3d center = Vec3d{within(column), 0.3 * radius, within(row)} * plot;
      stones[row][column] = {narrow(center), static_cast<float>(radius * plot)};
      bed.add(center, radius * plot, blend({0.2f, 0.25f, 0.3f}, {0.7f, 0.68f, 0.65f}, dice.roll()));
    }
  }
  for (std::size_t i = 0; bed.room() > 0; ++i) {
    Vec3d site = site_in_slab(i, width) + point_in_ball(dice) * 0.3;
    const double ripple = swell(1.5 * site.x / plot + 0.5 * mottle(site * (0.4 / plot)));
    site.y += 0.05 * plot * ripple;
    const Sphere& stone = stones[i / width % width * kPlots / width][i % width * kPlots / width];
    const double radius = dice.roll(0.3f, 0.3f);
    if (length(site - widen(stone.center)) < stone.radius + radius) continue;
    bed.add(
        site, radius,
        blend({0.45f, 0.25f, 0.1f}, {0.95f, 0.8f, 0.5f}, 0.25 * ripple + dice.roll(0.3f, 0.6f)));
  }
  return std::move(bed).take();
}

}  // namespace spherelab
