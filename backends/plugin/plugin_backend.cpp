#include "backends/plugin/plugin_backend.h"

#include <utility>

#include "backends/device/cpu/host_device.h"
#include "backends/plugin/spherelab_plugin.h"
#include "support/input_error.h"
#include "support/process/shared_library.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

SpherelabOptions in_c(const KernelOptions& options) {
  const auto flag = [](bool value) { return value ? 1 : 0; };
  const BlockSize block = options.block.value_or(BlockSize{0, 0});
  const FloatOptions& math = options.math;
  return {flag(math.fmad),
          flag(math.ftz),
          flag(math.prec_div),
          flag(math.prec_sqrt),
          block.width,
          block.height,
          options.max_registers.value_or(0),
          flag(options.records)};
}

class HostPluginKernel final : public Kernel {
 public:
  HostPluginKernel(StartBatch run, BuildReport report)
      : Kernel(host_device(), std::move(report)), run_(std::move(run)) {}

 private:
  double launch(const kernel::RenderParams& params, const Heartbeat& /*heartbeat*/) override {
    Stopwatch stopwatch;
    run_(params);
    return stopwatch.lap();
  }

  StartBatch run_;
};

class PluginBackend final : public Backend {
 public:
  PluginBackend(const SpherelabPlugin& table, const Cuda& cuda)
      : table_(table), gpu_(cuda.device), gpu_kernel_for_(cuda.kernel_for) {}

  std::string_view name() const override { return table_.name; }
  bool is_plugin() const override { return true; }

  std::optional<std::string> objection(const KernelOptions& options) const override {
    if (options.specialize || options.lineinfo || options.user.is_given() ||
        options.instructs_compiler() || options.math.intrinsics)
      return "a plugin has only its own code";
    const SpherelabOptions c_options = in_c(options);
    const char* const reason = table_.objection(&c_options);
    return reason != nullptr ? std::optional<std::string>(reason) : std::nullopt;
  }

  void probe() const override { device(); }
  std::shared_ptr<Device> device() const override { return is_on_host() ? host_device() : gpu_(); }

  std::unique_ptr<Kernel> prepare(const KernelOptions& options,
                                  const SceneTraits& /*traits*/) const override {
    const std::shared_ptr<Device> where = device();
    Stopwatch stopwatch;
    const SpherelabOptions c_options = in_c(options);
    void* created = nullptr;
    if (const char* reason = table_.create(&c_options, &created)) {
      throw BuildError(fmt::format("plugin {} did not start: {}", name(), reason));
    }
    const StartBatch start = [table = table_, state = where->adopt(created, table_.destroy)](
                                 const kernel::RenderParams& params) {
      if (const char* reason = table.launch(state.get(), &params)) {
        throw DeviceError(fmt::format("plugin {} failed: {}", table.name, reason));
      }
    };
    BuildReport report;
    report.compiler = table_.compiler;
    report.stages = {{"load", stopwatch.lap()}};
    if (is_on_host()) return std::make_unique<HostPluginKernel>(start, std::move(report));
    return gpu_kernel_for_(start, std::move(report));
  }

  GpuCode emit(const Target& /*target*/, const KernelOptions& /*options*/,
               const SceneTraits& /*traits*/) const override {
    throw InputError("plugin {} keeps its code to itself", name());
  }

 private:
  bool is_on_host() const { return table_.runs_on == SPHERELAB_ON_HOST; }

  SpherelabPlugin table_;
  decltype(Cuda::device) gpu_;
  decltype(Cuda::kernel_for) gpu_kernel_for_;
};

void check_table(const SpherelabPlugin* table) {
  if (table == nullptr) throw InputError("its spherelab_plugin() returns null");
  if (table->version != SPHERELAB_PLUGIN_VERSION) {
    throw InputError(
        "it has version {} of the plugin interface, and this program has version {}; rebuild it",
        table->version, SPHERELAB_PLUGIN_VERSION);
  }
  if (table->params_version != kernel::kParamsVersion ||
      table->params_size != sizeof(kernel::RenderParams)) {
    throw InputError(
        "it takes version {} of the parameters ({} bytes), and this program passes version {} ({} "
        "bytes); rebuild it",
        table->params_version, table->params_size, kernel::kParamsVersion,
        sizeof(kernel::RenderParams));
  }
  if (table->name == nullptr || table->compiler == nullptr || table->objection == nullptr ||
      table->create == nullptr || table->launch == nullptr || table->destroy == nullptr ||
      table->runs_on > SPHERELAB_ON_CUDA) {
    throw InputError("its table is not filled in");
  }
  const std::string_view name = table->name;
  if (name.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != name.npos) {
    throw InputError("its name {} must be lower-case letters, digits, - and _", in_quotes(name));
  }
}

}  // namespace

std::unique_ptr<Backend> load_plugin(const std::filesystem::path& path, const Cuda& cuda) {
  return blame("plugin " + path.string(), [&]() -> std::unique_ptr<Backend> {
    std::string error;
    // Without a folder, the loader would search the system for the name.
    const auto library = SharedLibrary::open(absolute(path), error);
    if (!library) throw InputError("it does not load: {}", error);
    const auto entry = library->find<decltype(&spherelab_plugin)>("spherelab_plugin");
    if (entry == nullptr) throw InputError("it is no plugin: it does not export spherelab_plugin");
    const SpherelabPlugin* const table = entry();
    check_table(table);
    return std::make_unique<PluginBackend>(*table, cuda);
  });
}

}  // namespace spherelab
