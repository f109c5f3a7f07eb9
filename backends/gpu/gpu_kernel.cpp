#include "backends/gpu/gpu_kernel.h"

#include <algorithm>
#include <utility>

#include "backends/compile/image_check.h"
#include "backends/compile/occupancy.h"
#include "backends/gpu/launch_timer.h"
#include "backends/gpu/launched_kernel.h"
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
      : Kernel(gpu, std::move(report)), timer_(gpu), start_(std::move(start)) {}

 private:
  double launch(const kernel::RenderParams& params, const Heartbeat& /*heartbeat*/) override {
    return timer_.time([&] { start_(params); });
  }

  LaunchTimer timer_;
  StartBatch start_;
};

BlockSize usual_block(const Gpu& gpu, const GpuFunction& kernel) {
  constexpr std::uint32_t kOneWarpHigh = 4;
  BlockSize block =
      block_for(gpu.info().architecture, static_cast<std::uint32_t>(kernel.registers));
  // A user's __launch_bounds__ may allow fewer.
  if (std::cmp_greater(block.width * block.height, kernel.max_threads)) block.height = kOneWarpHigh;
  return block;
}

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
  const BlockSize block = options.block.value_or(usual_block(*gpu, kernel));
  if (std::cmp_greater(block.width * block.height, kernel.max_threads)) {
    throw InputError(
        "block={}x{} is too large: with {} registers each and the kernel's __launch_bounds__, {} "
        "threads fit in a block",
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
  std::string log;
  const Module module = load_module(*gpu, code.image, register_limit(options).value_or(0), log);
  // The driver's own cache answers without a word.
  const bool is_cubin = code.image.starts_with("\177ELF");
  report.compiled_now = report.compiled_now || (!is_cubin && !log.empty());
  report.spill_bytes = resources_in(code.log + log).spill_bytes;
  report.log = warnings_in(code.log + log);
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
  if (!options.user.launch.empty())
    return make_launched_kernel(gpu, module, code, options, std::move(report));
  GpuFunction kernel = render_function(*gpu, module, report.pipeline);
  report.stages.back().ms += stopwatch.lap();  // The driver may load a function only now.
  return make_gpu_kernel(gpu, std::move(kernel), options, std::move(report));
}

}  // namespace spherelab
