#include <gtest/gtest.h>

#include "backends/accel/loose.h"
#include "kernels/trace/contact.h"
#include "kernels/trace/geometry.h"
#include "scenes/model/projection.h"
#include "scenes/model/scene.h"
#include "tests/kernels/random_geometry.h"

namespace spherelab::test {
namespace {

using kernel::Ray;

constexpr double kUlp = 0x1p-24;

/// The same ray and sphere in double precision.
struct Oracle {
  Oracle(const Sphere& sphere, const Ray& ray)
      : radius(std::abs(sphere.radius)),
        direction(normalize(widen(ray.direction))),
        to_center(widen(sphere.center) - widen(ray.origin.anchor) - widen(ray.origin.offset)) {}

  double aside() const { return length(cross(to_center, direction)); }
  double distance() const {
    const double half_chord = std::sqrt(radius * radius - aside() * aside());
    return dot(to_center, direction) + (length(to_center) > radius ? -half_chord : half_chord);
  }
  /// How far from the surface the point at `t` is.
  double off_surface(double t) const { return length(direction * t - to_center) - radius; }

  double radius;
  Vec3d direction, to_center;
};

constexpr float kMiss = kernel::kLargestFloat;

float distance_to(const Sphere& sphere, const Ray& ray) {
  const kernel::Approach line = approach(sphere, ray);
  return line.may_hit() ? line.distance() : kMiss;
}

TEST(Intersection, GrazingRaysAgreeWithDoublePrecision) {
  RandomGeometry random;
  int decided = 0;
  for (int trial = 0; trial < 200000; ++trial) {
    const double radius = random.log_between(1e-6, 1e7);
    const double range = radius * random.log_between(2, 1e4);
    const Sphere sphere{narrow(random.in_cube(range)), static_cast<float>(radius)};
    const Vec3 eye = narrow(widen(sphere.center) + random.direction() * range);
    const Ray ray = random.ray_past(eye, sphere.center, radius * random.between(0.9, 1.2));
    const Oracle truth(sphere, ray);
    const double slack = 8 * kUlp * (range + radius);
    if (std::abs(truth.aside() - truth.radius) < slack) continue;
    ++decided;
    const float t = distance_to(sphere, ray);
    ASSERT_EQ(t != kMiss, truth.aside() < truth.radius) << "trial " << trial;
    ASSERT_TRUE(t == kMiss || std::abs(truth.off_surface(t)) < slack) << "trial " << trial;
  }
  EXPECT_GT(decided, 198000);
}

TEST(Intersection, FindsTheFarSideFromInsideAndNothingBehind) {
  const Sphere sphere{{0, 0, 0}, 2};
  const auto along_x_from = [&](float x) {
    return distance_to(sphere, {{{x, 0, 0}, {}}, {1, 0, 0}, kernel::kNoSphere, kernel::kNoChord});
  };
  EXPECT_EQ(along_x_from(-5), 3);
  EXPECT_EQ(along_x_from(-1), 3);
  EXPECT_EQ(along_x_from(1), 1);
  EXPECT_EQ(along_x_from(3), kMiss);
}

TEST(Intersection, HugeSpheresAreAsPreciseAsPlanes) {
  Settings settings;
  settings.camera.eye = {0, 0, 0};
  settings.camera.target = {0, 0, -1};
  const kernel::Camera camera = project(settings);
  RandomGeometry random;
  for (int trial = 0; trial < 100000; ++trial) {
    const double radius = random.log_between(1e3, 1e7);
    const Vec3d up = random.direction();
    const double height = trial % 2 == 0 ? 10 : -10;
    kernel::Geometry geometry{};
    const Sphere sphere{narrow(up * -(radius + height)), static_cast<float>(radius)};
    geometry.loose = loose_spheres({member_of(sphere, 0)}, HUGE_VALF);
    aim(geometry.loose, camera);
    ASSERT_EQ(geometry.loose.huge, 1);

    const Vec3 towards = narrow(normalize(up * -height + random.in_cube(4)));
    const Ray ray{{{}, narrow(random.in_cube(3))}, towards, kernel::kNoSphere, kernel::kNoChord};
    const Oracle truth(sphere, ray);
    std::uint32_t tests = 0;
    const auto hit = kernel::find_hit<kernel::Search::kNearest>(
        geometry, kernel::IndexKind::kNone, ray,
        {kernel::kFar, kernel::kNoSphere, kernel::kEverySlot}, tests);
    ASSERT_NEAR(hit.distance / truth.distance(), 1, 2e-6) << "trial " << trial;
  }
}

TEST(Contact, NormalsOfDistantSpheresKeepTheirDigits) {
  RandomGeometry random;
  for (int trial = 0; trial < 10000; ++trial) {
    const Sphere sphere{{0, 0, -1}, static_cast<float>(random.log_between(1e-6, 1e-1))};
    const Ray ray =
        random.ray_past({0, 0, 0}, sphere.center, sphere.radius * random.between(0, 0.9));
    const Oracle truth(sphere, ray);
    const kernel::Contact contact = contact_at(ray, {distance_to(sphere, ray), 0}, sphere);
    const Vec3d normal = normalize(truth.direction * truth.distance() - truth.to_center);
    ASSERT_LT(length(widen(contact.normal) - normal), 1e-4) << "trial " << trial;
    ASSERT_TRUE(contact.enters_material());
  }
}

}  // namespace
}  // namespace spherelab::test
