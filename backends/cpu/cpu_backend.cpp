#include "backends/cpu/cpu_backend.h"

#include <algorithm>
#include <atomic>

#include "backends/compile/kernel_source.h"
#include "backends/cpu/cpu_kernel.h"
#include "backends/cpu/host_device.h"
#include "scenes/input_error.h"
#include "scenes/parallel.h"

namespace spherelab {
namespace {

#ifdef __clang__
constexpr const char* kHostCompiler = "clang++ " __clang_version__;
#else
constexpr const char* kHostCompiler = "g++ " __VERSION__;
#endif

BuildReport host_report() {
  BuildReport report;
  report.compiler = kHostCompiler;
  report.flags = {"-ffp-contract=off"};
  report.source = source_digest({});
  return report;
}

class CpuRenderer final : public Renderer {
 public:
  CpuRenderer() : Renderer(host_device(), host_report()) {}

 private:
  double launch(const kernel::RenderParams& params) override {
    constexpr std::size_t kSamplesPerTask = 512;
    Stopwatch stopwatch;
    const std::size_t first = std::size_t{params.batch.first_row} * params.film.width;
    parallel_for(std::size_t{params.batch.row_count} * params.film.width,
                 std::max<std::size_t>(kSamplesPerTask / params.batch.sample_count, 1),
                 [&](std::size_t begin, std::size_t end) {
                   const kernel::Counters counted = kernel_(params, first + begin, first + end);
                   kernel::Counters& total = *params.film.counters;
                   if (params.count_rays != 0) std::atomic_ref(total.rays) += counted.rays;
                   if (counted.non_finite != 0)
                     std::atomic_ref(total.non_finite) += counted.non_finite;
                 });
    return stopwatch.lap();
  }

  CpuKernel kernel_ = fastest_cpu_kernel();
};

class CpuBackend final : public Backend {
 public:
  std::string_view name() const override { return "cpu"; }

  std::optional<std::string> objection(const KernelOptions& options) const override {
    if (options.math != FloatOptions{}) return "cpu has only math=strict";
    if (options.specialize) return "cpu compiles nothing at run time; nvrtc can specialize";
    if (options.user.is_given() || options.lineinfo)
      return "cpu runs only the kernel that was built in";
    if (options.block) return "cpu has no blocks; --threads sets its parallelism";
    if (options.max_registers) return "cpu has no register limit";
    return std::nullopt;
  }

  void probe() const override {}

  std::shared_ptr<Device> device() const override { return host_device(); }

  std::unique_ptr<Renderer> prepare(const KernelOptions& /*options*/,
                                    const SceneTraits& /*traits*/) const override {
    return std::make_unique<CpuRenderer>();
  }

  GpuCode emit(const Target& /*target*/, const KernelOptions& /*options*/,
               const SceneTraits& /*traits*/) const override {
    throw InputError("cpu has no GPU code; use aot, ptx or nvrtc");
  }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace spherelab
