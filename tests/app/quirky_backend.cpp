#include "tests/app/quirky_backend.h"

#include "backends/compile/gpu_code.h"
#include "backends/cpu/cpu_backend.h"
#include "backends/cpu/cpu_kernel.h"
#include "backends/device/cpu/host_device.h"
#include "support/files/input_file.h"

namespace spherelab::test {
namespace {

BuildReport report_for(const KernelOptions& options, const SceneTraits& traits) {
  BuildReport report;
  if (options.specialize) report.traits = traits;
  report.compiler = "quirky";
  report.flags = compiler_flags(options);
  report.stages = {{"compile", options.math.fmad ? 25.0 : 4.0}};
  report.compiles_at_run_time = true;
  return report;
}

class QuirkyKernel final : public Kernel {
 public:
  QuirkyKernel(const KernelOptions& options, const SceneTraits& traits, Quirk quirk,
               std::size_t material_count, double launch_ms)
      : Kernel(host_device(), report_for(options, traits)),
        options_(options),
        quirk_(std::move(quirk)),
        material_count_(material_count),
        launch_ms_(launch_ms) {}

 private:
  double launch(const kernel::RenderParams& request, const Heartbeat& /*heartbeat*/) override {
    kernel::RenderParams params = request;
    std::vector<Material> materials(params.scene.materials,
                                    params.scene.materials + material_count_);
    if (!materials.empty()) params.scene.materials = materials.data();
    quirk_(options_, params, materials.data());
    const std::size_t width = params.film.width;
    params.film.counters->rays +=
        fastest_cpu_function()(params, params.batch.first_row * width,
                               (params.batch.first_row + params.batch.row_count) * width)
            .rays;
    return options_.math.fmad ? launch_ms_ / 3 : launch_ms_;
  }

  KernelOptions options_;
  Quirk quirk_;
  std::size_t material_count_;
  double launch_ms_;
};

class QuirkyBackend final : public Backend {
 public:
  QuirkyBackend(Quirk quirk, std::size_t material_count, double launch_ms)
      : quirk_(std::move(quirk)), material_count_(material_count), launch_ms_(launch_ms) {}

  std::string_view name() const override { return "quirky"; }
  std::optional<std::string> objection(const KernelOptions& /*options*/) const override {
    return {};
  }
  void probe() const override {}
  std::shared_ptr<Device> device() const override { return host_device(); }

  std::unique_ptr<Kernel> prepare(const KernelOptions& options,
                                  const SceneTraits& traits) const override {
    KernelOptions compiled = options;
    if (!options.user.shader.empty()) {
      compiled.user.defines = {read_whole_file(options.user.shader)};
      if (compiled.user.defines[0] == "error") throw BuildError("line 1: error");
    }
    return std::make_unique<QuirkyKernel>(compiled, traits, quirk_, material_count_, launch_ms_);
  }
  GpuCode emit(const Target& /*target*/, const KernelOptions& /*options*/,
               const SceneTraits& /*traits*/) const override {
    return {};
  }

 private:
  Quirk quirk_;
  std::size_t material_count_;
  double launch_ms_;
};

}  // namespace

Registry registry_with(Quirk quirk, std::size_t material_count, double launch_ms) {
  Backends backends;
  backends.push_back(std::make_unique<QuirkyBackend>(std::move(quirk), material_count, launch_ms));
  backends.push_back(make_cpu_backend());
  return Registry(std::move(backends));
}

}  // namespace spherelab::test
