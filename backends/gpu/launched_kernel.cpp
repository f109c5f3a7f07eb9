#include "backends/gpu/launched_kernel.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "backends/code/image.h"
#include "backends/gpu/bound_call.h"
#include "backends/gpu/launch_timer.h"
#include "backends/launch/inputs.h"
#include "backends/launch/signatures.h"
#include "support/errors.h"
#include "support/failure.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

struct DeviceSpan {
  CUdeviceptr address;
  std::size_t size;
};

/// Copies of some device memory, from which it can be put back as it was.
class Snapshot {
 public:
  Snapshot() = default;
  Snapshot(Gpu& gpu, const std::vector<DeviceSpan>& spans) {
    for (const DeviceSpan& span : spans) {
      if (span.size == 0) continue;
      copies_.emplace_back(span, gpu.allocate(span.size));
      copy(gpu, std::bit_cast<CUdeviceptr>(copies_.back().second.get()), span.address, span.size);
    }
  }

  void restore(const Gpu& gpu) const {
    for (const auto& [span, kept] : copies_)
      copy(gpu, span.address, std::bit_cast<CUdeviceptr>(kept.get()), span.size);
  }

 private:
  static void copy(const Gpu& gpu, CUdeviceptr to, CUdeviceptr from, std::size_t size) {
    const Driver& driver = gpu.driver();
    driver.check(driver.copy_on_device(to, from, size), "copying a buffer");
  }

  std::vector<std::pair<DeviceSpan, Memory>> copies_;
};

/// A launch file's kernels in one module.
struct BoundLaunch {
  Module module;
  LaunchFile file;
  std::vector<BoundCall> setup = {}, render = {}, teardown = {};
  std::map<std::string, DeviceSpan> variables = {};
};

using Starts = std::vector<std::function<void()>>;

/// Every picture begins from the state that the set-up left, so that a kernel which advances its
/// random numbers, or adds to its picture, still draws the same one each time.
class LaunchedKernel final : public Kernel {
 public:
  LaunchedKernel(const std::shared_ptr<Gpu>& gpu, BoundLaunch launch, BuildReport report)
      : Kernel(gpu, std::move(report)),
        gpu_(*gpu),
        launch_(std::move(launch)),
        timer_(gpu),
        as_loaded_(gpu_, variable_spans()) {}

  LaunchedKernel(const LaunchedKernel&) = delete;
  LaunchedKernel& operator=(const LaunchedKernel&) = delete;
  ~LaunchedKernel() override {
    attempt([&] { run(teardown_); });  // After a fault there is nothing left to free.
  }

  void set_up(const Settings& settings, const kernel::SceneView& scene) override {
    const LaunchInputs inputs(launch_.file, settings, gpu_, scene);
    if (inputs.setup_digest() == setup_digest_) {
      after_setup_.restore(gpu_);
      // With a set-up they are in its digest, and it may have changed them.
      if (launch_.setup.empty()) write_constants(inputs);
    } else {
      set_up_anew(inputs);
    }
    render_ = starts_of(launch_.render, inputs);
    const auto& divisor = launch_.file.divisor;
    divisor_ = divisor ? static_cast<float>(divisor->of(inputs.scope(), 1, UINT32_MAX)) : 1;
  }

  double launch(const kernel::RenderParams& params, const Heartbeat& /*heartbeat*/) override {
    const double ms = run(render_);
    const kernel::FilmView& film = params.film;
    gpu_.run(kernel::ImportPicture{buffers_.front().get(), launch_.file.pixels, divisor_,
                                   film.width, film.height, film.pixels},
             film.width * film.height);
    return ms;
  }

 private:
  std::vector<DeviceSpan> variable_spans() const {
    std::vector<DeviceSpan> spans;
    spans.reserve(launch_.variables.size());
    for (const auto& entry : launch_.variables) spans.push_back(entry.second);
    return spans;
  }

  Starts starts_of(const std::vector<BoundCall>& calls, const LaunchInputs& inputs) const {
    Starts starts;
    for (const BoundCall& call : calls) starts.push_back(call.with(inputs.scope(), addresses_));
    return starts;
  }

  double run(const Starts& starts) const {
    if (starts.empty()) return 0;
    return timer_.time([&] {
      for (const auto& start : starts) start();
    });
  }

  void set_up_anew(const LaunchInputs& inputs) {
    run(std::exchange(teardown_, {}));
    setup_digest_.clear();
    after_setup_ = {};
    buffers_.clear();
    as_loaded_.restore(gpu_);

    // All get their addresses first, since one may point to another.
    std::vector<DeviceSpan> spans{add_buffer(LaunchFile::kPicture, inputs.picture_bytes())};
    for (const Contents& buffer : launch_.file.buffers)
      spans.push_back(add_buffer(buffer.name, inputs.size_of(buffer)));
    for (std::size_t i = 1; i < spans.size(); ++i)
      if (const Contents& buffer = launch_.file.buffers[i - 1]; !buffer.zeros)
        write(buffer, spans[i], inputs);
    write_constants(inputs);

    Starts teardown = starts_of(launch_.teardown, inputs);
    run(starts_of(launch_.setup, inputs));
    teardown_ = std::move(teardown);
    for (const DeviceSpan& span : variable_spans()) spans.push_back(span);
    after_setup_ = {gpu_, spans};
    setup_digest_ = inputs.setup_digest();
  }

  DeviceSpan add_buffer(const std::string& name, std::size_t size) {
    const std::size_t words = size / sizeof(std::uint32_t) + 1;
    if (words > INT32_MAX) throw InputError("the buffer {} must be smaller than 8 GiB", name);
    if (size > Device::kWorthAsking) gpu_.require(2 * size, "the buffer " + name + " and its copy");
    buffers_.emplace_back(gpu_.make_zeroed<std::uint32_t>(words));
    return {addresses_[name] = std::bit_cast<CUdeviceptr>(buffers_.back().get()), size};
  }

  void write(const Contents& contents, DeviceSpan span, const LaunchInputs& inputs) {
    const std::string bytes = inputs.bytes_of(contents, addresses_, span.size);
    if (!bytes.empty())
      gpu_.write(std::bit_cast<void*>(span.address), std::as_bytes(std::span(bytes)));
  }

  void write_constants(const LaunchInputs& inputs) {
    for (const Contents& constant : launch_.file.constants)
      write(constant, launch_.variables.at(constant.name), inputs);
  }

  Gpu& gpu_;
  BoundLaunch launch_;
  LaunchTimer timer_;
  Snapshot as_loaded_, after_setup_;
  std::string setup_digest_;
  std::vector<Memory> buffers_;  ///< The picture is the first.
  Addresses addresses_;
  Starts render_, teardown_;
  float divisor_ = 1;
};

BoundLaunch bind_launch(const Gpu& gpu, const Module& module, const ImageInfo& image,
                        LaunchFile file, std::optional<BlockSize> asked) {
  BoundLaunch bound{module, std::move(file)};
  const auto block = asked ? std::optional(Dim3{asked->width, asked->height, 1}) : std::nullopt;
  for (const KernelCall& call : bound.file.setup)
    bound.setup.emplace_back(gpu, module, call, std::nullopt);
  for (const KernelCall& call : bound.file.render)
    bound.render.emplace_back(gpu, module, call, block);
  for (const KernelCall& call : bound.file.teardown)
    bound.teardown.emplace_back(gpu, module, call, std::nullopt);
  for (const VariableInfo& variable : image.variables) {
    DeviceSpan span{};
    if (gpu.driver().get_global(&span.address, &span.size, module.get(), variable.name.c_str()) ==
        CUDA_SUCCESS)
      bound.variables[variable.name] = span;
  }
  for (const Contents& constant : bound.file.constants) {
    if (!bound.variables.contains(constant.name))
      throw InputError("{}: the driver does not show {}; is it static?", constant.place,
                       demangled(constant.name));
  }
  return bound;
}

/// CUDA's own 8 MB would not outlast a few reloads, and `new` then gives a null pointer.
std::string reserve_heap(const Gpu& gpu, const LaunchFile& file) {
  const Driver& driver = gpu.driver();
  std::size_t bytes = 0;
  driver.check(driver.get_limit(&bytes, CU_LIMIT_MALLOC_HEAP_SIZE), "measuring its heap");
  if (bytes < file.heap_bytes &&
      driver.set_limit(CU_LIMIT_MALLOC_HEAP_SIZE, file.heap_bytes) != CUDA_SUCCESS) {
    throw DeviceError(fmt::format(
        "the GPU's heap cannot grow from {} to {} bytes: it is in use, or there is no room. Start "
        "again, or lower the launch file's heap",
        bytes, file.heap_bytes));
  }
  if (!file.teardown.empty() || file.setup.empty()) return "";
  return "warning: the code allocates, and the launch file has no [[teardown]] to free what its "
         "set-up leaves, so the heap may fill in a long run\n";
}

/// So that no flag does nothing without a word.
std::string note_on_unused(const LaunchFile& file) {
  std::vector<std::string_view> unused;
  if (std::ranges::count(file.used, Variable::Of::kSphere, &Variable::of) == 0)
    unused.emplace_back("spheres");
  if (std::ranges::count(file.used, Variable::Of::kCamera, &Variable::of) == 0)
    unused.emplace_back("camera");
  for (const std::string_view name : {"samples", "depth", "seed"}) {
    if (!file.uses(name)) unused.push_back(name);
  }
  if (unused.empty()) return "";
  return fmt::format("the launch file does not pass on the scene's {}\n", either_of(unused));
}

}  // namespace

std::unique_ptr<Kernel> make_launched_kernel(const std::shared_ptr<Gpu>& gpu, const Module& module,
                                             const GpuCode& code, const KernelOptions& options,
                                             BuildReport report) {
  const std::string chosen = image_in(code.image, gpu->info().architecture);
  const ImageInfo image = describe_image(chosen);
  const Ptx ptx(image.kind == ImageKind::kPtx ? chosen : code.ptx);
  BoundLaunch launch =
      bind_launch(*gpu, module, image,
                  matched_to(image, ptx, read_launch_file(options.user.launch)), options.block);
  report.log += note_on_unused(launch.file);
  const bool allocates =
      ptx.text().empty() ? chosen.find("malloc") != chosen.npos : ptx.function("malloc") != nullptr;
  if (allocates) report.log += reserve_heap(*gpu, launch.file);

  const BoundCall& first = launch.render.front();
  report.draws_whole_pictures = true;
  report.pipeline.reset();
  report.block = {first.block()[0], first.block()[1]};
  for (const BoundCall& call : launch.render) {
    report.registers =
        std::max(report.registers.value_or(0), call.attribute(CU_FUNC_ATTRIBUTE_NUM_REGS));
    report.local_bytes = std::max(report.local_bytes.value_or(0),
                                  call.attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES));
  }
  report.stages.insert(report.stages.begin(), {"context", gpu->startup_ms()});
  return std::make_unique<LaunchedKernel>(gpu, std::move(launch), std::move(report));
}

}  // namespace spherelab
