#include <gtest/gtest.h>

#include "backends/accel/capsule_balls.h"
#include "kernels/trace/contact.h"
#include "tests/kernels/random_geometry.h"

namespace spherelab::test {
namespace {

using kernel::Ray;
using kernel::TracedCapsule;

constexpr double kFloatUlp = 0x1p-24;

TracedCapsule traced(const Capsule& capsule) {
  Scene scene;
  scene.add_capsule(capsule, {{}, scene.add_material(diffuse())});
  return capsule_balls_of(scene).capsules[0];
}

/// From the nearest point of the axis, in double precision.
Vec3d from_axis(const Capsule& capsule, const kernel::Point& point) {
  const Vec3d offset = widen(point.anchor) - widen(capsule.start) + widen(point.offset);
  const Vec3d axis = widen(capsule.end) - widen(capsule.start);
  return offset - axis * std::clamp(dot(offset, axis) / dot(axis, axis), 0.0, 1.0);
}

double clearance_at(const Capsule& capsule, const Ray& ray, double distance) {
  const Vec3d offset =
      widen(ray.origin.anchor) - widen(capsule.start) + normalize(widen(ray.direction)) * distance;
  const Vec3d axis = widen(capsule.end) - widen(capsule.start);
  return length(offset - axis * std::clamp(dot(offset, axis) / dot(axis, axis), 0.0, 1.0)) -
         capsule.radius;
}

/// The clearance is convex along a ray, so a ternary search finds its least.
double least_clearance(const Capsule& capsule, const Ray& ray, double farthest) {
  double low = 0;
  double high = farthest;
  for (int i = 0; i < 120; ++i) {
    const double third = (high - low) / 3;
    if (clearance_at(capsule, ray, low + third) < clearance_at(capsule, ray, high - third)) {
      high -= third;
    } else {
      low += third;
    }
  }
  return clearance_at(capsule, ray, low);
}

struct Trial {
  Capsule capsule;
  Ray ray;
  double reach;  ///< From the ray's origin to the far end.
};

/// At any scale and place. A third of the rays are all but parallel to the axis.
Trial random_trial(RandomGeometry& random, int number) {
  const double radius = random.log_between(1e-9, 1e9);
  const Vec3d start = random.in_cube(radius * random.log_between(1, 1e4));
  const Vec3d axis = random.direction();
  const double size = radius * random.log_between(0.1, 300);
  const Capsule capsule{narrow(start), narrow(start + axis * size), static_cast<float>(radius)};
  const Vec3d aim = start + axis * (size * random.between(0, 1));
  const Vec3d away = number % 3 == 0
                         ? normalize(axis + random.direction() * random.log_between(1e-9, 1e-2))
                         : random.direction();
  const double distance = size + radius * random.log_between(3, 1e4);
  return {
      capsule,
      random.ray_past(narrow(aim + away * distance), narrow(aim), radius * random.between(0, 1.5)),
      distance + size + radius};
}

TEST(Capsule, IsHitWhereDoublePrecisionSaysToTheRoundingOfItsDistance) {
  RandomGeometry random;
  int hits = 0;
  for (int i = 0; i < 6000; ++i) {
    const auto [capsule, ray, reach] = random_trial(random, i);
    const double slack = 8 * kFloatUlp * reach;
    const float distance = entry_distance(traced(capsule), ray);
    if (distance > 0) {
      ++hits;
      ASSERT_NEAR(clearance_at(capsule, ray, distance), 0, slack) << i;
      ASSERT_GT(least_clearance(capsule, ray, distance), -slack) << i;
    } else {
      ASSERT_GT(least_clearance(capsule, ray, reach), -slack) << i;
    }
  }
  EXPECT_GT(hits, 3000);
  EXPECT_LT(hits, 5500);
}

TEST(Capsule, IsNotMissedFromAfarAtAShallowAngle) {
  const Vec3d axis = normalize(Vec3d{1, 2, 3});
  const TracedCapsule edge = traced({{0, 0, 0}, narrow(axis * 1000), 1});
  RandomGeometry random;
  for (int i = 0; i < 20000; ++i) {
    const Vec3d aim = axis * random.between(1, 999);
    const double angle = i % 2 == 0 ? 0.005 : std::pow(10, random.between(-6, -1));
    const Vec3d away = normalize(axis + normalize(cross(axis, random.direction())) * angle);
    const double distance = i % 4 < 2 ? 5000 : -1100;
    const Ray ray = random.ray_past(narrow(aim + away * distance), narrow(aim), 0.5);
    ASSERT_GT(entry_distance(edge, ray), 0) << i;
  }
}

TEST(Capsule, HasItsContactOnItsSurfaceFromAnyDistance) {
  RandomGeometry random;
  for (int i = 0; i < 6000; ++i) {
    const auto [capsule, ray, reach] = random_trial(random, i);
    const TracedCapsule only = traced(capsule);
    const float distance = entry_distance(only, ray);
    if (distance <= 0) continue;
    const kernel::Contact contact = contact_at(ray, {distance, 0}, nullptr, {&only, 0});
    const Vec3d outward = from_axis(capsule, contact.point);
    // Only the square of an error along the axis counts.
    const double along = 64 * kFloatUlp * reach;
    ASSERT_NEAR(length(outward), capsule.radius,
                8 * kFloatUlp * (capsule.radius + only.length) + along * along / capsule.radius)
        << i;
    ASSERT_GT(dot(widen(contact.normal), normalize(outward)), 0.999) << i;
  }
}

TEST(Capsule, IsSeenStraightDownItsAxisAndNotFromWithin) {
  const TracedCapsule rod = traced({{0, 0, 1}, {0, 0, 5}, 0.5f});
  const auto from = [&](Vec3 origin, Vec3 direction) {
    return entry_distance(rod, {{origin, {}}, direction, kernel::kNoSphere, kernel::kNoChord});
  };
  EXPECT_EQ(from({0, 0, -2}, {0, 0, 1}), 2.5f);
  EXPECT_EQ(from({0, 0, 9}, {0, 0, -1}), 3.5f);
  EXPECT_EQ(from({3, 0, 2}, {-1, 0, 0}), 2.5f);
  EXPECT_LE(from({0.6f, 0, -2}, {0, 0, 1}), 0);
  EXPECT_LE(from({0, 0, 3}, {1, 0, 0}), 0);
  EXPECT_LE(from({0, 0, 3}, {0, 0, 1}), 0);
}

TEST(Capsule, WithBothEndsAtOnePointIsThatSphere) {
  RandomGeometry random;
  const Sphere sphere{{3, -2, 7}, 1.3f};
  for (int i = 0; i < 100; ++i) {
    const Ray ray = random.ray_past({40, 1, 2}, sphere.center, random.between(0, 1.2));
    EXPECT_EQ(entry_distance(traced({sphere.center, sphere.center, sphere.radius}), ray),
              approach(sphere, ray).distance());
  }
}

}  // namespace
}  // namespace spherelab::test
