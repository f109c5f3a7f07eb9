#include <algorithm>
#include <bit>

#include "scenes/builtins/builtins.h"
#include "scenes/model/checked.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"

namespace spherelab::test {
namespace {

/// FNV-1a over the words of every sphere and colour.
std::uint64_t fingerprint_of(const Scene& scene) {
  std::uint64_t hash = 14695981039346656037U;
  for (std::size_t i = 0; i < scene.spheres.size(); ++i) {
    const auto [center, radius] = scene.spheres[i];
    const Vec3 color = scene.surfaces[i].color;
    for (const float number : {center.x, center.y, center.z, radius, color.x, color.y, color.z})
      hash = (hash ^ std::bit_cast<std::uint32_t>(number)) * 1099511628211U;
  }
  return hash;
}

constexpr std::array<std::pair<std::string_view, std::uint64_t>, 6> kSpecimens{
    {{"dew", 0x6b5a87c8e196eb89},
     {"impact", 0x040de219a67bad6c},
     {"membrane", 0xac2d0851c3b066bc},
     {"coils", 0x60b984b570175be1},
     {"stars", 0xb455b3c44e48c45e},
     {"riverbed", 0x14c42356be889d47}}};

Scene specimen(std::string_view name, std::size_t side) {
  return make_builtin(fmt::format("{}:{}", name, side)).value();
}

TEST(Specimens, EverySideGivesItsCubeOfValidSpheres) {
  for (const auto& [name, fingerprint] : kSpecimens) {
    for (const std::size_t side : {1U, 2U, 3U, 4U, 7U, 21U}) {
      const Scene scene = specimen(name, side);
      ASSERT_EQ(scene.spheres.size(), side * side * side) << name;
      for (std::size_t i = 0; i < scene.spheres.size(); ++i)
        check_sphere(scene.spheres[i], scene.surfaces[i].color, scene.materials.at(0));
      EXPECT_EQ(scene.settings.render.integrator, Integrator::kAmbientOcclusion);
    }
  }
}

// Saved benchmarks compare hashes, so no compiler or library may move a bit.
TEST(Specimens, HaveTheSameBitsEverywhere) {
  for (const auto& [name, fingerprint] : kSpecimens) {
    const std::uint64_t found = fingerprint_of(specimen(name, 30));
    EXPECT_EQ(found, fingerprint) << fmt::format("{} {:#018x}", name, found);
  }
}

TEST(Specimens, AreUnevenInTheWaysThatTheyClaim) {
  const auto distances = [](std::string_view name) {
    std::vector<double> all;
    for (const Sphere& sphere : specimen(name, 60).spheres)
      all.push_back(length(widen(sphere.center)));
    std::sort(all.begin(), all.end());
    return all;
  };
  const auto reach_past_the_bulk = [&](std::string_view name) {
    const std::vector<double> all = distances(name);
    return all.back() / all[all.size() * 95 / 100];
  };
  EXPECT_GT(reach_past_the_bulk("dew"), 3);
  EXPECT_GT(reach_past_the_bulk("impact"), 5);
  EXPECT_GT(reach_past_the_bulk("stars"), 20);
  const std::vector<double> shell = distances("membrane");
  EXPECT_GT(shell.front(), 0.7 * shell.back());

  const std::vector<Sphere> bed = specimen("riverbed", 40).spheres;
  const std::span stones(bed.data(), 64);
  const auto is_in_a_stone = [&](const Sphere& grain) {
    return std::any_of(stones.begin(), stones.end(), [&](const Sphere& stone) {
      return length(widen(grain.center) - widen(stone.center)) < stone.radius;
    });
  };
  EXPECT_EQ(std::count_if(bed.begin() + 64, bed.end(), is_in_a_stone), 0);
}

TEST(Specimens, DoNotHideAFileOfTheSameName) {
  const Scratch scratch;
  EXPECT_TRUE(contains(run(scratch, "info stars").err, "needs a size, as in stars:5"));
  scratch.write("stars", "x,y,z,r\n0,0,0,1\n");
  EXPECT_EQ(run(scratch, "info stars").code, 0);
}

}  // namespace
}  // namespace spherelab::test
