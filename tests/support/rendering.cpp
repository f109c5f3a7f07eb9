#include "tests/support/rendering.h"

#include <cstdlib>
#include <map>

#include "backends/device/cpu/host_device.h"
#include "backends/session/frame.h"
#include "backends/session/oidn.h"
#include "scenes/load/framing.h"
#include "support/failure.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

Kernel& kernel_for(const Variant& variant, const SceneTraits& traits) {
  static std::map<std::string, std::unique_ptr<Kernel>> prepared;
  auto& kernel =
      prepared[variant.name() +
               (variant.options.specialize ? traits.definition() : traits.pipeline().value())];
  if (!kernel) kernel = registry().prepare(variant, traits);
  return *kernel;
}

bool is_switched_on(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr && std::string_view(value) == "1";
}

}  // namespace

const Registry& registry() {
  static const Registry kRegistry =
      Registry::standard({{}, kernel_cache(), plugins_in_environment()});
  return kRegistry;
}

std::vector<std::string> conforming_variants() {
  const std::vector<std::string_view> names = registry().names();
  std::vector<std::string> variants(names.begin(), names.end());
  variants.emplace_back("nvrtc:specialize");
  return variants;
}

void require_backend(const std::string& backend) {
  const auto obstacle = registry().obstacle(parse_variant(backend).backend);
  if (!obstacle) return;
  if (is_switched_on("SPHERELAB_REQUIRE_GPU")) {
    FAIL() << backend << " is required, but " << obstacle->reason;
  }
  GTEST_SKIP() << backend << ": " << obstacle->reason;
}

void require_leave_to_fault() {
  if (!is_switched_on("SPHERELAB_FAULT_GPU"))
    GTEST_SKIP() << "it makes a kernel fault, so it needs SPHERELAB_FAULT_GPU=1";
}

void require_denoiser() {
  const auto failure = attempt([] { Oidn::get(); });
  if (!failure) return;
  if (is_switched_on("SPHERELAB_REQUIRE_DENOISER")) FAIL() << failure->message;
  GTEST_SKIP() << failure->message;
}

Rendered render(const std::string& variant, Scene scene, const Means& means) {
  complete_settings(scene);
  const std::shared_ptr<Device> device = registry().device_for(parse_variant(variant));
  DeviceEnvironment environment;
  environment.follow(*device, scene.settings.render);
  DeviceScene device_scene(device, scene, means.index);
  device_scene.surround_with(environment);
  Kernel& kernel = kernel_for(parse_variant(variant), traits_of(device_scene, scene.settings));
  Film film(kernel.device(), scene.settings.render.width, scene.settings.render.height);
  RenderScheduler scheduler(means.budget);
  const auto hold_budget = [&](double /*fraction*/) { scheduler = RenderScheduler(means.budget); };
  const Tally tally =
      render_frame(kernel, device_scene, scene.settings, film, scheduler,
                   {.count_rays = true, .on_progress = hold_budget, .tiles = means.tiles});
  return {film.read(), tally, kernel.report().reads_tiles, film.tiling().lists.starts != nullptr};
}

Scene completed(Scene scene) {
  complete_settings(scene);
  return scene;
}

SceneTraits traits_of_scene(const Scene& scene) {
  return traits_of(DeviceScene(host_device(), scene), scene.settings);
}

Scene small_scene(std::string_view name, std::uint32_t width, std::uint32_t height,
                  std::uint32_t samples) {
  Scene scene = load_scene(std::string(name));
  scene.settings.render.width = width;
  scene.settings.render.height = height;
  scene.settings.render.samples = samples;
  return scene;
}

}  // namespace spherelab::test
