// A plugin that needs no GPU: the kernel on one thread. $HOST_PLUGIN_FLAW makes it misbehave.

#include <csignal>
#include <cstdlib>
#include <string_view>

#include "backends/plugin/spherelab_plugin.h"
#include "kernels/pixel.h"

namespace {

using namespace spherelab::kernel;

bool has_flaw(std::string_view flaw) {
  const char* const asked = std::getenv("HOST_PLUGIN_FLAW");
  return asked != nullptr && asked == flaw;
}

const char* objection(const SpherelabOptions* options) {
  return options->fmad != 0 ? "serial does not fuse" : nullptr;
}

const char* create(const SpherelabOptions* /*options*/, void** /*state*/) {
  return has_flaw("create") ? "it has a flaw" : nullptr;
}

const char* launch(void* /*state*/, const void* opaque) {
  if (has_flaw("crash")) static_cast<void>(std::raise(SIGKILL));
  if (has_flaw("launch")) return "it has a flaw";
  RenderParams params = *static_cast<const RenderParams*>(opaque);
  if (has_flaw("picture")) ++params.shading.seed;
  const Batch& batch = params.batch;
  for (uint32 y = batch.first_row; y < batch.first_row + batch.row_count; ++y) {
    for (uint32 x = 0; x < params.film.width; ++x) {
      const PixelWork work{x, y, batch.first_sample, batch.first_sample + batch.sample_count, 1};
      sample_pixel(params, work, [&](const PixelResult& result) {
        store_pixel(params, y * params.film.width + x, result.sum);
        params.film.counters->rays += result.rays;
        params.film.counters->non_finite += result.sum.non_finite;
      });
    }
  }
  return nullptr;
}

}  // namespace

const SpherelabPlugin* spherelab_plugin() {
  static const SpherelabPlugin kPlugin{has_flaw("version") ? 99U : SPHERELAB_PLUGIN_VERSION,
                                       has_flaw("params") ? 1 : kParamsVersion,
                                       sizeof(RenderParams),
                                       SPHERELAB_ON_HOST,
                                       has_flaw("name") ? "cpu" : "serial",
                                       "the tests' compiler",
                                       objection,
                                       create,
                                       launch,
                                       [](void*) {}};
  return &kPlugin;
}
