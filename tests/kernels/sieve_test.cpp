#include "kernels/trace/sieve.h"

#include <gtest/gtest.h>

#include <array>

#include "tests/kernels/random_geometry.h"

namespace spherelab::test {
namespace {

constexpr std::array<std::uint32_t, kernel::kSieveWidth> kBackwards{7, 6, 5, 4, 3, 2, 1, 0};

TEST(Sieve, KeepsEverySphereThatTheTestWouldHit) {
  RandomGeometry random;
  int hits = 0;
  for (std::uint32_t trial = 0; trial < 100'000; ++trial) {
    const double radius = random.log_between(1e-3, 1e3);
    const kernel::Vec3 center = narrow(random.in_cube(random.log_between(1, 1e4) * radius));
    const kernel::Vec3 from =
        narrow(widen(center) + random.direction() * radius * random.log_between(1.001, 1e6));
    const kernel::Ray ray = random.ray_past(from, center, radius * random.between(0.999, 1.001));

    const std::uint32_t lane = trial % kernel::kSieveWidth;
    std::array<kernel::Sphere, kernel::kSieveWidth> spheres{};
    kernel::Sphere& sphere = spheres[kBackwards[lane]];
    sphere = {center, static_cast<float>(trial % 3 == 0 ? -radius : radius)};
    const kernel::Approach line = approach(sphere, ray);
    if (!line.may_hit()) continue;
    ++hits;
    // The tightest limit is the hit's own distance, at which a lower index would still win.
    for (const float limit : {line.distance(), kernel::kFar}) {
      const auto kept = kernel::sieve(spheres.data(), kBackwards.data(), lane + 1, ray, limit);
      ASSERT_EQ(kept >> lane, 1U) << "trial " << trial;
    }
  }
  EXPECT_GT(hits, 25'000);
}

TEST(Sieve, DropsWhatIsAsideBehindOrBeyond) {
  const kernel::Ray ray{{}, {0, 0, 1}, kernel::kNoSphere, kernel::kNoChord};
  const std::array<kernel::Sphere, 5> spheres{
      {{{0, 0, 5}, 1}, {{2, 0, 5}, 1}, {{0, 0, -2}, 1}, {{0, 0, 12}, 1}, {{0, 0.5f, 9}, 1}}};
  constexpr std::array<std::uint32_t, 5> kList{0, 1, 2, 3, 4};
  EXPECT_EQ(kernel::sieve(spheres.data(), kList.data(), 5, ray, 10), 0b10001U);
}

}  // namespace
}  // namespace spherelab::test
