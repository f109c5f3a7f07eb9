#include <array>

#include "support/image/summary.h"
#include "support/parallel.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

using SameBits = BackendTest;
FOR_EVERY_BACKEND(SameBits);

struct Golden {
  std::string_view scene;
  Integrator integrator;
  std::uint32_t samples;
  std::string_view hash;
};

// At 97x61. A change to the kernel's arithmetic changes these; physics_test.cpp must still pass.
constexpr std::array<Golden, 12> kGoldens{{
    {"classic", Integrator::kWhitted, 1, "869113a9c5cbd365"},
    {"classic", Integrator::kPath, 5, "27f7fc7a489ec3a2"},
    {"cornell", Integrator::kPath, 16, "ded506ad0940e14f"},
    {"cornell", Integrator::kAmbientOcclusion, 3, "c3cfab6b88a41795"},
    {"weekend", Integrator::kPath, 16, "1d043b08b66788ff"},
    {"weekend", Integrator::kWhitted, 2, "615008e916f8b97e"},
    {"weekend", Integrator::kStudio, 5, "03dce89adc62920d"},
    {"cornell", Integrator::kStudio, 2, "5630a8a978a0f2f5"},
    {"flake:3", Integrator::kStudio, 16, "3564ab9bfc64d9c9"},
    {"cloud:12", Integrator::kAmbientOcclusion, 16, "35bfd0280f6d70ab"},
    {"cloud:12", Integrator::kPath, 4, "9a404f526e6859d7"},
    {"flake:3", Integrator::kPath, 7, "db8c3e05650642f6"},
}};

TEST_P(SameBits, AsTheGoldenHashes) {
  for (const Golden& golden : kGoldens) {
    Scene scene = small_scene(golden.scene, 97, 61, golden.samples);
    scene.settings.render.integrator = golden.integrator;
    const Rendered rendered = render(GetParam(), scene);
    EXPECT_EQ(hash_of(rendered.image), golden.hash) << golden.scene;
    EXPECT_EQ(rendered.tally.non_finite, 0) << golden.scene;
  }
}

TEST_P(SameBits, AtOddSizesAndWithTheSameRayCount) {
  for (const auto& [width, height] : {std::pair(1U, 1U), {1U, 33U}, {131U, 2U}, {9U, 7U}}) {
    for (const char* name : {"classic", "cornell", "weekend", "cloud:5", "flake:2"}) {
      const Scene scene = small_scene(name, width, height, 19);
      const Rendered expected = render("cpu", scene, {.budget = 1});
      const Rendered rendered = render(GetParam(), scene);
      EXPECT_EQ(hash_of(rendered.image), hash_of(expected.image)) << name << ' ' << width;
      EXPECT_EQ(rendered.tally.rays, expected.tally.rays) << name << ' ' << width;
    }
  }
}

TEST_P(SameBits, HoweverSamplesAreSplitOverLaunches) {
  for (const char* name : {"classic", "cornell", "weekend", "cloud:5", "flake:2"}) {
    const Scene scene = small_scene(name, 23, 13, 37);
    const std::string whole = hash_of(image_of(scene));
    for (const std::uint64_t rows : {1U, 5U, 13U, 3 * 13U, 16 * 13U, 36 * 13U}) {
      EXPECT_EQ(hash_of(render(GetParam(), scene, {.budget = rows * 23}).image), whole)
          << name << ' ' << rows;
    }
  }
}

TEST_P(SameBits, WithAnyNumberOfThreads) {
  const Scene scene = small_scene("cloud:20", 64, 48, 4);
  const std::string with_all = hash_of(image_of(scene));
  const ThreadLimit limit(1);
  ASSERT_EQ(thread_count(), 1);
  EXPECT_EQ(hash_of(image_of(scene)), with_all);
}

TEST_P(SameBits, ButNotWithAnotherSeed) {
  Scene scene = small_scene("weekend", 32, 18, 2);
  const std::string first = hash_of(image_of(scene));
  scene.settings.render.seed = 1;
  EXPECT_NE(hash_of(image_of(scene)), first);
}

class OnlyOnAGpu : public BackendTest {};
INSTANTIATE_TEST_SUITE_P(On, OnlyOnAGpu,
                         testing::Values("aot", "ptx", "nvrtc", "lto", "nvrtc:specialize"),
                         name_of_instance);

TEST_P(OnlyOnAGpu, BlockShapeKeepsTheBits) {
  for (const Scene& scene :
       {small_scene("weekend", 75, 41, 16), small_scene("classic", 75, 41, 1)}) {
    const std::string expected = hash_of(render("cpu", scene).image);
    for (const char* block : {"32x1", "1x32", "24x4", "32x32"}) {
      EXPECT_EQ(hash_of(render(GetParam() + ":block=" + block, scene).image), expected) << block;
    }
  }
}

TEST_P(OnlyOnAGpu, LooserMathChangesTheBitsButNotThePicture) {
  const Scene scene = small_scene("weekend", 160, 90, 16);
  const Image strict = image_of(scene);
  for (const char* mode : {"fma", "fast"}) {
    const Rendered loose = render(GetParam() + ":math=" + mode, scene);
    EXPECT_NE(hash_of(loose.image), hash_of(strict)) << mode;
    EXPECT_NEAR(mean_of(loose.image), mean_of(strict), 2e-4) << mode;
    EXPECT_EQ(loose.tally.non_finite, 0) << mode;
  }
}

}  // namespace
}  // namespace spherelab::test
