#include "backends/gpu/gpu_kernel.h"

#include <algorithm>
#include <utility>

#include "backends/compile/image_check.h"
#include "backends/compile/occupancy.h"
#include "backends/gpu/module.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

std::uint32_t divide_up(std::uint32_t count, std::uint32_t by) { return (count + by - 1) / by; }

/// How many lanes share a pixel, as a power of two. More of them keep a warp's rays together, but
/// each needs a few samples to be worth starting, and many to even out the lengths of its paths.
std::uint32_t lane_shift_for(const kernel::RenderParams& params) {
  constexpr std::uint32_t kMostShift = 4;
  constexpr std::uint32_t kWholeWarp = 5;
  constexpr std::uint32_t kThreadsToFillAGpu = 1U << 20;
  if (params.recording.routes != nullptr) return 0;  // A Recorder has its pixel to itself.
  const std::uint32_t samples = params.batch.sample_count;
  const std::uint32_t pixels = params.batch.row_count * params.film.width;
  std::uint32_t for_coherence = std::clamp(kernel::bit_width(samples / 8), 2U, kMostShift);
  if (params.shading.integrator == kernel::Integrator::kPath) {
    // Rays that part cost most where the spheres do not stay in the cache.
    const bool is_crowd = params.scene.geometry.sphere_count > kMostCachedSpheres;
    for_coherence = std::min(is_crowd ? 2U : 1U, kernel::bit_width(samples / 16));
  }
  std::uint32_t shift =
      std::clamp(kernel::bit_width(kThreadsToFillAGpu / pixels), for_coherence, kMostShift);
  // The lanes of a finished pixel idle, and the last few pixels need many samples each.
  if (params.film.finished != nullptr)
    shift = std::clamp(kernel::bit_width(samples / 16), shift, kWholeWarp);
  const auto idle_turns = [&] { return (divide_up(samples, 1U << shift) << shift) - samples; };
  while (idle_turns() * 8 > samples) --shift;
  return shift;
}

class GpuKernel final : public Kernel {
 public:
  GpuKernel(const std::shared_ptr<Gpu>& gpu, StartBatch start, BuildReport report)
      : Kernel(gpu, std::move(report)), gpu_(*gpu), start_(std::move(start)) {}

 private:
  using Event = std::shared_ptr<CUevent_st>;

  /// Waiting for it puts the thread to sleep.
  Event make_event() const {
    const Driver& driver = gpu_.driver();
    CUevent event = nullptr;
    driver.check(driver.create_event(&event, CU_EVENT_BLOCKING_SYNC), "making a timer");
    return gpu_.own(event, driver.destroy_event);
  }

  double launch(const kernel::RenderParams& params, const Heartbeat& /*heartbeat*/) override {
    const Driver& driver = gpu_.driver();
    driver.check(driver.record_event(started_.get(), nullptr), "starting a timer");
    start_(params);
    driver.check(driver.record_event(finished_.get(), nullptr), "running the kernel");
    gpu_.wait_for(finished_.get());
    float ms = 0;
    driver.check(driver.time_between_events(&ms, started_.get(), finished_.get()),
                 "reading a timer");
    return ms;
  }

  Gpu& gpu_;
  StartBatch start_;
  Event started_ = make_event();
  Event finished_ = make_event();
};

/// A kernel's first launch also sets aside its threads' stacks. One with nothing to do keeps that
/// with loading, and out of the first frame's kernel time.
double warm_up(const Gpu& gpu, const GpuFunction& kernel, BlockSize block) {
  Stopwatch stopwatch;
  const Driver& driver = gpu.driver();
  kernel::RenderParams empty{};
  kernel.start({1, 1, block}, &empty);
  driver.check(driver.synchronize(), "running the kernel");
  return stopwatch.lap();
}

}  // namespace

std::unique_ptr<Kernel> make_gpu_kernel(const std::shared_ptr<Gpu>& gpu, StartBatch start,
                                        BuildReport report) {
  report.stages.insert(report.stages.begin(), {"context", gpu->startup_ms()});
  return std::make_unique<GpuKernel>(gpu, std::move(start), std::move(report));
}

std::unique_ptr<Kernel> make_gpu_kernel(const std::shared_ptr<Gpu>& gpu, GpuFunction kernel,
                                        const KernelOptions& options, BuildReport report) {
  const BlockSize block = options.block.value_or(
      block_for(gpu->info().architecture, static_cast<std::uint32_t>(kernel.registers)));
  if (std::cmp_greater(block.width * block.height, kernel.max_threads)) {
    throw InputError("block={}x{} is too large: with {} registers each, {} threads fit in a block",
                     block.width, block.height, kernel.registers, kernel.max_threads);
  }
  // Only the built-in entry point is known to do nothing for an empty picture.
  if (options.user.kernel.empty()) report.stages.back().ms += warm_up(*gpu, kernel, block);
  report.reads_tiles = options.user.kernel.empty();
  report.block = block;
  report.registers = kernel.registers;
  report.local_bytes = kernel.local_bytes;
  const auto start = [kernel = std::move(kernel), block](kernel::RenderParams params) {
    params.lane_shift = kernel.shares_pixels ? lane_shift_for(params) : 0;
    kernel.start({divide_up(params.film.width, block.width) << params.lane_shift,
                  divide_up(params.batch.row_count, block.height), block},
                 &params);
  };
  return make_gpu_kernel(gpu, start, std::move(report));
}

std::unique_ptr<Kernel> load_gpu_kernel(const std::shared_ptr<Gpu>& gpu, const GpuCode& code,
                                        const KernelOptions& options, BuildReport report) {
  Stopwatch stopwatch;
  LoadedModule module =
      load_module(gpu, code.image, register_limit(options).value_or(0), report.pipeline);
  report.pipeline = module.pipeline;
  // The driver's own cache answers without a word.
  const bool is_cubin = code.image.starts_with("\177ELF");
  report.compiled_now = report.compiled_now || (!is_cubin && !module.log.empty());
  report.spill_bytes = resources_in(code.log + module.log).spill_bytes;
  report.log = warnings_in(code.log + module.log);
  if (options.user.is_given() && may_recurse(code.image)) {
    const std::uint32_t bytes = gpu->options().stack_bytes;
    const Driver& driver = gpu->driver();
    driver.check(driver.set_limit(CU_LIMIT_STACK_SIZE, bytes), "setting aside its threads' stacks");
    report.log += fmt::format(
        "warning: the kernel {} recursive, so each thread has a stack of {} bytes; --stack-size "
        "changes that\n",
        is_fatbin(code.image) ? "may be" : "looks", bytes);
  }
  report.stages.push_back({"load", stopwatch.lap()});
  return make_gpu_kernel(gpu, std::move(module.kernel), options, std::move(report));
}

}  // namespace spherelab
