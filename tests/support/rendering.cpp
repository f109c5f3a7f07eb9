#include "tests/support/rendering.h"

#include <cstdlib>
#include <map>

#include "backends/frame.h"
#include "scenes/load.h"
#include "scenes/shot/framing.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

Renderer& renderer_for(const std::string& variant) {
  static std::map<std::string, std::unique_ptr<Renderer>> prepared;
  auto& renderer = prepared[variant];
  if (!renderer) renderer = registry().prepare(parse_variant(variant));
  return *renderer;
}

}  // namespace

const Registry& registry() {
  static const Scratch kCache;
  static const Registry kRegistry = Registry::standard({0, kCache.folder()});
  return kRegistry;
}

void require_backend(const std::string& backend) {
  const auto obstacle = registry().obstacle(backend);
  if (!obstacle) return;
  const char* required = std::getenv("SPHERELAB_REQUIRE_GPU");
  if (required != nullptr && std::string_view(required) == "1") {
    FAIL() << backend << " is required, but " << obstacle->reason;
  }
  GTEST_SKIP() << backend << ": " << obstacle->reason;
}

Rendered render(const std::string& variant, Scene scene, std::uint64_t budget) {
  complete_shot(scene);
  Renderer& renderer = renderer_for(variant);
  const World world(renderer.device(), scene);
  Film film(renderer.device(), scene.shot.width, scene.shot.height);
  Pacer pacer(budget);
  const auto hold_budget = [&](double /*fraction*/) { pacer = Pacer(budget); };
  const Tally tally = render_frame(renderer, world, scene.shot, film, pacer, {true, hold_budget});
  return {film.read(), tally};
}

Scene small_scene(std::string_view name, std::uint32_t width, std::uint32_t height,
                  std::uint32_t samples) {
  Scene scene = load_scene(name);
  scene.shot.width = width;
  scene.shot.height = height;
  scene.shot.samples = samples;
  return scene;
}

}  // namespace spherelab::test
