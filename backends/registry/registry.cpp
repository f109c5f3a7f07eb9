#include "backends/registry/registry.h"

#include <algorithm>
#include <cstdlib>

#include "backends/cpu/cpu_backend.h"
#include "backends/device/profiler.h"
#include "backends/launch/launch_file.h"
#include "backends/plugin/plugin_backend.h"
#include "backends/registry/cuda_backends.h"
#include "support/input_error.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {

namespace {

/// Puts the backend's name to whatever makes it unavailable.
template <class Use>
auto if_available(const Backend& backend, const Use& use) {
  try {
    backend.probe();
    return use(backend);
  } catch (const Unavailable& error) {
    throw Unavailable(error.obstacle(), std::string(backend.name()));
  }
}

}  // namespace

std::vector<std::filesystem::path> plugins_in_environment() {
  const char* const listed = std::getenv("SPHERELAB_PLUGINS");
  if (listed == nullptr || *listed == '\0') return {};
  const std::vector<std::string_view> paths = split(listed, ':');
  return {paths.begin(), paths.end()};
}

Registry Registry::standard(const MachineOptions& machine) {
  Cuda cuda = make_cuda(machine);
  Backends backends = std::move(cuda.backends);
  cuda.backends.clear();
  backends.push_back(make_cpu_backend());
  for (const std::filesystem::path& path : machine.plugins) {
    auto plugin = load_plugin(path, cuda);
    const auto has_its_name = [&](const auto& other) { return other->name() == plugin->name(); };
    if (plugin->name() == "auto" || std::ranges::any_of(backends, has_its_name)) {
      throw InputError("plugin {}: there is a backend called {} already", path.string(),
                       plugin->name());
    }
    backends.push_back(std::move(plugin));
  }
  return Registry(std::move(backends), machine);
}

std::vector<std::string_view> Registry::names() const {
  std::vector<std::string_view> all;
  for (const auto& backend : backends_) all.push_back(backend->name());
  return all;
}

const Backend& Registry::find(std::string_view name) const {
  for (const auto& backend : backends_) {
    if (backend->name() == name) return *backend;
  }
  std::vector<std::string_view> choices = names();
  choices.emplace_back("auto");
  throw InputError("{}", unknown_name("backend", name, choices));
}

std::optional<Obstacle> Registry::obstacle(std::string_view name) const {
  try {
    find(name).probe();
    return std::nullopt;
  } catch (const Unavailable& error) {
    return error.obstacle();
  } catch (const DeviceError& error) {
    return Obstacle{error.what(),
                    "See with nvidia-smi whether the GPU is healthy and has memory free."};
  }
}

Variant Registry::completed(Variant variant) const {
  UserCode& user = variant.options.user;
  if (!user.is_given()) {
    user.kernel = machine_.user.kernel;
    user.shader = machine_.user.shader;
  }
  if (user.launch.empty()) user.launch = machine_.user.launch;
  if (user.links.empty()) user.links = machine_.user.links;
  if (!user.launch.empty() && !user.is_given()) user.kernel = read_launch_file(user.launch).source;
  if ((!user.kernel.empty() || !user.launch.empty()) && !user.shader.empty()) {
    throw InputError(
        "variant {}: a shader is for the built-in kernel, so it cannot go with another",
        variant.name());
  }
  if (!user.launch.empty() && user.kernel.empty()) {
    throw InputError(
        "variant {}: a launch file needs a kernel; give it a source, or name one with --kernel "
        "FILE",
        variant.name());
  }
  if (!user.links.empty() && !user.is_given()) {
    throw InputError("variant {}: there is nothing to link to; name a --kernel or --shader",
                     variant.name());
  }
  user.defines = user.is_given() ? machine_.user.defines : std::vector<std::string>{};
  user.include_folders =
      user.is_given() ? machine_.user.include_folders : std::vector<std::string>{};
  variant.options.lineinfo = variant.options.lineinfo || machine_.lineinfo;
  return variant;
}

const Backend& Registry::backend_for(const Variant& variant) const {
  const Backend& backend = find(variant.backend);
  if (const auto objection = backend.objection(variant.options)) {
    throw InputError("variant {}: {}", variant.name(), *objection);
  }
  return backend;
}

void Registry::check(const Variant& variant) const {
  const Variant whole = completed(variant);
  if (whole.backend != "auto") backend_for(whole);
}

Variant Registry::resolve(const Variant& asked) const {
  check(asked);
  const Variant variant = completed(asked);
  return variant.backend == "auto" ? first_choice(variant, passed_over()) : variant;
}

std::optional<std::string> Registry::note_on_choice(const Variant& chosen) const {
  const auto found = obstacle(backends_.front()->name());
  if (!found) return std::nullopt;
  return fmt::format("auto chose {}, because {}", chosen.name(), found->reason);
}

std::optional<NextChoice> Registry::pass_over(const Variant& tried, const Failure& failure) const {
  const bool may_be_the_users =
      failure.code == ExitCode::kBadInput ||
      (failure.code != ExitCode::kUnavailable && tried.options.user.is_given());
  if (may_be_the_users) return std::nullopt;
  std::vector<Variant> unwanted = passed_over();
  unwanted.push_back(tried);
  NextChoice next;
  next.note = fmt::format("auto passed over {}, which did not start: {}", tried.name(),
                          trim(failure.message));
  if (attempt([&] { next.variant = first_choice({"auto", tried.options}, unwanted); }))
    return std::nullopt;
  const std::scoped_lock lock(passed_over_->mutex);
  passed_over_->variants.push_back(tried);
  return next;
}

std::vector<Variant> Registry::passed_over() const {
  const std::scoped_lock lock(passed_over_->mutex);
  return passed_over_->variants;
}

Variant Registry::first_choice(const Variant& asked, const std::vector<Variant>& unwanted) const {
  std::optional<Obstacle> first_obstacle;
  for (const auto& backend : backends_) {
    Variant variant{std::string(backend->name()), asked.options};
    if (std::ranges::find(unwanted, variant) != unwanted.end()) continue;
    // nvcc may not be installed, and is slower than NVRTC.
    const bool would_run_nvcc = backend->name() == "aot" && (!variant.options.user.kernel.empty() ||
                                                             !variant.options.toolkit.empty());
    if (would_run_nvcc || backend->objection(variant.options)) continue;
    const auto found = obstacle(backend->name());
    if (!found) return variant;
    if (!first_obstacle) first_obstacle = found;
  }
  if (!first_obstacle) throw InputError("variant {}: no backend has these options", asked.name());
  throw Unavailable(*first_obstacle, asked.name());
}

std::shared_ptr<Device> Registry::device_for(const Variant& variant) const {
  return if_available(backend_for(variant),
                      [](const Backend& backend) { return backend.device(); });
}

std::unique_ptr<Kernel> Registry::prepare(const Variant& variant, const SceneTraits& traits) const {
  for (const auto& [barred, message] : barred_) {
    if (barred == variant) throw DeviceError(message);
  }
  const ProfiledRange range("prepare");
  return if_available(backend_for(variant), [&](const Backend& backend) {
    return backend.prepare(variant.options, traits);
  });
}

}  // namespace spherelab
