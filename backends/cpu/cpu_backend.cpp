#include "backends/cpu/cpu_backend.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <utility>

#include "backends/compile/kernel_source.h"
#include "backends/cpu/cpu_kernel.h"
#include "backends/device/cpu/host_device.h"
#include "support/input_error.h"
#include "support/parallel.h"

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
  report.reads_tiles = true;
  return report;
}

/// Cuts a batch into runs of pixels, in an order that goes down strips of rows. Neighbours then
/// follow one another soon enough to find each other's spheres in the cache.
class Runs {
 public:
  explicit Runs(const kernel::RenderParams& params)
      : batch_(params.batch),
        width_(params.film.width),
        length_(std::max(kSamples / batch_.sample_count, 1U)),
        across_((width_ - 1) / length_ + 1) {}

  std::size_t count() const { return across_ * batch_.row_count; }

  /// Its first pixel of the film, and the one after its last.
  std::pair<std::size_t, std::size_t> operator[](std::size_t run) const {
    const std::size_t top = run / (across_ * kStripRows) * kStripRows;
    const std::size_t rows = std::min(kStripRows, batch_.row_count - top);
    const std::size_t within = run - top * across_;
    const std::size_t row_start = (batch_.first_row + top + within % rows) * width_;
    const std::size_t left = within / rows * length_;
    return {row_start + left, row_start + std::min(left + length_, width_)};
  }

 private:
  static constexpr std::uint32_t kSamples = 32;  ///< Between them, a launch can be called off.
  static constexpr std::size_t kStripRows = 16;

  kernel::Batch batch_;
  std::size_t width_, length_, across_;
};

class CpuKernel final : public Kernel {
 public:
  CpuKernel() : Kernel(host_device(), host_report()) {}

 private:
  /// Where spheres overlap deeply, even one row may take many seconds.
  double launch(const kernel::RenderParams& params, const Heartbeat& heartbeat) override {
    constexpr std::chrono::milliseconds kBeat(200);
    std::atomic<bool> is_wanted = true;
    std::future<double> work =
        std::async(std::launch::async, [&] { return render_batch(params, is_wanted); });
    try {
      while (work.wait_for(kBeat) != std::future_status::ready) heartbeat();
    } catch (...) {
      is_wanted = false;
      throw;
    }
    return work.get();
  }

  double render_batch(const kernel::RenderParams& params,
                      const std::atomic<bool>& is_wanted) const {
    Stopwatch stopwatch;
    const Runs runs(params);
    const std::size_t task = std::max(512 / std::max(params.batch.sample_count, 32U), 1U);
    std::atomic<kernel::uint64> rays = 0;
    std::atomic<kernel::uint64> non_finite = 0;
    parallel_for(runs.count(), task, [&](std::size_t run, std::size_t end) {
      for (; run < end && is_wanted; ++run) {
        const auto [first, last] = runs[run];
        const kernel::Counters counted = function_(params, first, last);
        if (params.count_rays != 0) rays += counted.rays;
        if (counted.non_finite != 0) non_finite += counted.non_finite;
      }
    });
    if (is_wanted) {
      params.film.counters->rays += rays;
      params.film.counters->non_finite += non_finite;
    }
    return stopwatch.lap();
  }

  CpuFunction function_ = fastest_cpu_function();
};

class CpuBackend final : public Backend {
 public:
  std::string_view name() const override { return "cpu"; }

  std::optional<std::string> objection(const KernelOptions& options) const override {
    if (options.math != FloatOptions{}) return "cpu has only math=strict";
    if (options.specialize) return "cpu compiles nothing at run time; nvrtc can specialize";
    if (options.user.is_given() || options.lineinfo || options.instructs_compiler())
      return "cpu runs only the kernel that was built in";
    if (options.block) return "cpu has no blocks; --threads sets its parallelism";
    if (options.max_registers) return "cpu has no register limit";
    return std::nullopt;
  }

  void probe() const override {}

  std::shared_ptr<Device> device() const override { return host_device(); }

  std::unique_ptr<Kernel> prepare(const KernelOptions& /*options*/,
                                  const SceneTraits& /*traits*/) const override {
    return std::make_unique<CpuKernel>();
  }

  GpuCode emit(const Target& /*target*/, const KernelOptions& /*options*/,
               const SceneTraits& /*traits*/) const override {
    throw InputError("cpu has no GPU code; use aot, ptx or nvrtc");
  }
};

}  // namespace

std::unique_ptr<Backend> make_cpu_backend() { return std::make_unique<CpuBackend>(); }

}  // namespace spherelab
