#include "backends/compile/traits.h"

#include <set>

#include "backends/cpu/cpu_backend.h"
#include "backends/device/cpu/host_device.h"
#include "backends/session/estimate.h"
#include "backends/session/frame.h"
#include "backends/session/session.h"
#include "kernels/pixel.h"
#include "tests/app/quirky_backend.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

Scene flagged(const char* name, const std::string& flags) {
  Scene scene = small_scene(name, 16, 12, 1);
  scene.settings = with_flags(scene.settings, flags);
  return scene;
}

Registry plain_quirky() {
  return registry_with([](const KernelOptions&, kernel::RenderParams&, Material*) {});
}

TEST(Traits, StayAsTheCameraMovesAndThePictureIsResized) {
  for (const char* name : {"classic", "cornell", "weekend", "flake:4"}) {
    for (const char* flags : {"--eye=0,900,5 --target=1,2,3", "--eye=0,-3.999,-20 --fov=100",
                              "--width=3000 --height=7", "--seed=9 --depth=2 --exposure=3"}) {
      EXPECT_EQ(traits_of_scene(flagged(name, flags)), traits_of_scene(flagged(name, ""))) << flags;
    }
  }
}

TEST(Traits, ChangeWithWhateverNeedsOtherCode) {
  std::set<std::string> definitions;
  for (const char* flags :
       {"", "--samples=2", "--integrator=path", "--integrator=ao", "--aov=depth", "--ortho=true",
        "--lens-radius=1", "--background=sky", "--background=transparent"}) {
    EXPECT_TRUE(definitions.insert(traits_of_scene(flagged("classic", flags)).definition()).second)
        << flags;
  }
}

TEST(Traits, NameThePipelineOfTheIntegratorAndTheIndex) {
  for (const auto& [flags, plain, shaded] :
       {std::tuple("", "sketch", "shader_loose"),
        {"--samples=2", "whitted_loose", "shader_loose"},
        {"--integrator=path", "path_loose", "shader_loose"},
        {"--integrator=ao", "ao_loose", "shader_loose"},
        {"--integrator=studio", "studio_loose", "shader_loose"},
        {"--aov=depth", "aov_loose", "aov_loose"}}) {
    const SceneTraits traits = traits_of_scene(flagged("classic", flags));
    EXPECT_EQ(traits.pipeline(), plain);
    EXPECT_EQ(traits.shaded_pipeline(), shaded);
  }
  const Scene scene = completed(flagged("cloud:5", "--integrator=whitted"));
  for (const auto& [choice, name] :
       {std::pair(AccelChoice::kFastest, "whitted_grid"), {AccelChoice::kBvh, "whitted_tree"}}) {
    EXPECT_EQ(traits_of(DeviceScene(host_device(), scene, choice), scene.settings).pipeline(),
              name);
  }
  Scene weekend = completed(flagged("weekend", ""));
  EXPECT_EQ(traits_of_scene(weekend).pipeline(), "skylit_grid");
  weekend.surfaces.back().material = weekend.add_material(diffuse({1, 1, 1}));
  EXPECT_EQ(traits_of_scene(weekend).pipeline(), "path_grid");
  weekend.materials[0].kind = MaterialKind::kMetal;
  weekend.materials[0].roughness = 0.5f;
  EXPECT_EQ(traits_of_scene(weekend).pipeline(), "path_complete");
  EXPECT_EQ(SceneTraits{}.pipeline(), std::nullopt);
}

TEST(Traits, HoldTheSpheresOfATinySceneOnly) {
  for (const auto& [name, is_tiny] : {std::pair("classic", true), {"weekend", false}}) {
    Scene scene = flagged(name, "");
    const SceneTraits before = traits_of_scene(scene);
    scene.spheres.back().center.x = std::nextafter(scene.spheres.back().center.x, 99.0f);
    EXPECT_EQ(traits_of_scene(scene) != before, is_tiny) << name;
  }
}

TEST(Traits, KeepTheSignOfAZero) {
  Scene scene = flagged("classic", "");
  scene.spheres.back().center.x = -0.0f;
  EXPECT_TRUE(contains(traits_of_scene(scene).definition(), "{{-0x0p+0f, 0x1.4p+4f"));
}

TEST(Traits, AKernelRefusesASceneThatItWasNotSpecialisedFor) {
  const Registry quirky = plain_quirky();
  const auto kernel =
      quirky.prepare(parse_variant("quirky:specialize"), traits_of_scene(flagged("classic", "")));
  const auto render_with = [&](const char* flags) {
    const Scene scene = completed(flagged("classic", flags));
    const DeviceScene device_scene(host_device(), scene);
    Film film(host_device(), 16, 12);
    RenderScheduler scheduler(1000);
    render_frame(*kernel, device_scene, scene.settings, film, scheduler);
  };
  render_with("--fov=50");
  EXPECT_TRUE(refuses<std::invalid_argument>([&] { render_with("--integrator=ao"); },
                                             "specialised for another"));
}

TEST(Sketch, IsWhatTheUsualLoopGives) {
  int compared = 0;
  const Registry quirky =
      registry_with([&](const KernelOptions&, kernel::RenderParams& params, Material*) {
        ASSERT_TRUE(is_sketch(params));
        for (std::uint32_t pixel = 0; pixel < 16 * 12; ++pixel, ++compared) {
          const kernel::PixelWork work{pixel % 16, pixel / 16, 0, 1, 1};
          kernel::PixelResult usual{};
          sample_pixel(params, work, [&](const kernel::PixelResult& result) { usual = result; });
          const kernel::PixelResult sketched = sketch_pixel(params, work);
          EXPECT_EQ(std::pair(sketched.sum.green.steps, sketched.rays),
                    std::pair(usual.sum.green.steps, usual.rays));
        }
      });
  Session(quirky, completed(flagged("classic", "--lens-radius=0.3")))
      .picture(parse_variant("quirky"));
  EXPECT_GT(compared, 0);
}

TEST(Auto, EstimatesFromAThumbnailUnlessThePictureIsSmall) {
  std::uint32_t launches = 0;
  const Registry quirky =
      registry_with([&](const KernelOptions&, kernel::RenderParams& params, Material*) {
        ++launches;
        EXPECT_EQ(std::pair(params.film.width, params.film.height), std::pair(500U, 1U));
      });
  const auto kernel = quirky.prepare(parse_variant("quirky"), {});
  const auto estimate = [&](const char* flags) {
    const Scene scene = completed(flagged("classic", flags));
    return estimate_ms(*kernel, DeviceScene(host_device(), scene), scene.settings);
  };
  EXPECT_EQ(estimate("--width=1000 --height=2 --samples=64"), 0);
  EXPECT_EQ(launches, 0);
  // Each of this backend's launches takes 3 ms.
  EXPECT_EQ(estimate("--width=1000 --height=2 --samples=6400"), 3 * 400);
}

TEST(Auto, SpecialisesOnlyLongWorkAndOnlyWhereABackendCan) {
  const Registry quirky = plain_quirky();
  const auto choice = [](const Registry& backends, const char* options, double ms) {
    const Variant asked = parse_variant(std::string("auto") + options);
    Renderer renderer{backends.resolve(asked)};
    renderer.may_specialize = may_specialize(asked, renderer.variant);
    return take_specialization(backends, renderer, ms);
  };
  EXPECT_EQ(choice(quirky, "", 1000), std::nullopt);
  EXPECT_EQ(choice(quirky, ":math=fast", 60000), parse_variant("quirky:specialize:math=fast"));
  EXPECT_EQ(choice(quirky, ":specialize", 60000), std::nullopt);
  Backends only_cpu;
  only_cpu.push_back(make_cpu_backend());
  Renderer on_cpu{.variant = {"cpu", {}}, .may_specialize = true};
  EXPECT_EQ(take_specialization(Registry(std::move(only_cpu)), on_cpu, 60000), std::nullopt);
}

}  // namespace
}  // namespace spherelab::test
