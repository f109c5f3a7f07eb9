#include "support/image/summary.h"
#include "tests/conformance/stage.h"
#include "tests/support/rendering.h"

// Each device builds its own index. No picture may show which, or which kind.

namespace spherelab::test {
namespace {

using AnyAccel = BackendTest;
FOR_EVERY_BACKEND(AnyAccel);

constexpr std::initializer_list<const char*> kCrowds{
    "weekend",    "cloud:40", "flake:5",   "packing:25", "overlap:20", "radii:40",
    "outlier:30", "dew:30",   "impact:30", "stars:30",   "riverbed:30"};

std::string hash_with(const std::string& variant, const Scene& scene, AccelChoice choice) {
  return hash_of(render(variant, scene, {.index = choice}).image);
}

TEST_P(AnyAccel, GivesTheSamePicture) {
  for (const char* name : kCrowds) {
    const Scene scene = small_scene(name, 64, 36, 4);
    // Each is held against the other kind, so that `cpu` is checked too.
    EXPECT_EQ(hash_with(GetParam(), scene, AccelChoice::kFastest),
              hash_with("cpu", scene, AccelChoice::kBvh))
        << name;
    if (GetParam() == "cpu") continue;
    EXPECT_EQ(hash_with(GetParam(), scene, AccelChoice::kBvh),
              hash_with("cpu", scene, AccelChoice::kFastest))
        << name;
  }
}

TEST_P(AnyAccel, CostsEachRayTheSameWhereverItWasBuilt) {
  if (GetParam() == "cpu") GTEST_SKIP() << "it is the reference";
  for (const char* name : kCrowds) {
    Scene scene = small_scene(name, 64, 36, 1);
    scene.settings.render.aov = kernel::Aov::kCost;
    EXPECT_EQ(hash_of(image_of(scene)), hash_of(render("cpu", scene).image)) << name;
  }
}

TEST_P(AnyAccel, IsSeenFromAnyDistance) {
  Scene scene = small_scene("cloud:10", 32, 24, 2);
  scene.settings.camera.ortho = true;
  for (const double distance : {1e4, 1e7, 1e9}) {
    look(scene, {0, 0, distance}, {0, 0, 0}, 700 / distance);
    const Image image = image_of(scene);
    EXPECT_EQ(hash_of(image), hash_with("cpu", scene, AccelChoice::kBvh)) << distance;
    EXPECT_EQ(range_of(image).first, 0) << distance;
  }
}

TEST_P(AnyAccel, HidesLaterTwins) {
  const Scene plain = small_scene("cloud:12", 64, 36, 4);
  Scene twinned = plain;
  for (std::size_t i = 0; i < plain.spheres.size(); i += 3) {
    const Sphere& sphere = plain.spheres[i];
    for (const float radius : {sphere.radius, -sphere.radius})
      twinned.add_sphere({sphere.center, radius}, {});
  }
  for (const AccelChoice choice : {AccelChoice::kFastest, AccelChoice::kBvh}) {
    EXPECT_EQ(hash_with(GetParam(), twinned, choice), hash_of(image_of(plain)));
  }
}

TEST_P(AnyAccel, TakesAMillionCoincidentSpheres) {
  Scene scene = empty_stage(Integrator::kPath, kWhite, 4);
  put(scene, {{1, 2, 3}, 4}, kGrey);
  look(scene, {1, 2, 30}, {1, 2, 3}, 25);
  const std::string alone = hash_of(image_of(scene));
  scene.spheres.resize(1'000'000, scene.spheres[0]);
  scene.surfaces.resize(1'000'000);
  EXPECT_EQ(hash_of(image_of(scene)), alone);
}

}  // namespace
}  // namespace spherelab::test
