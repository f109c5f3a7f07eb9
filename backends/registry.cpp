#include "backends/registry.h"

#include "backends/cpu/cpu_backend.h"
#include "backends/cuda/cuda_backends.h"
#include "scenes/input_error.h"
#include "scenes/text/names.h"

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

Registry Registry::standard(const MachineOptions& machine) {
  Backends backends = make_cuda_backends(machine);
  backends.push_back(make_cpu_backend());
  return Registry(std::move(backends));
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
  }
}

const Backend& Registry::backend_for(const Variant& variant) const {
  const Backend& backend = find(variant.backend);
  if (const auto objection = backend.objection(variant.options)) {
    throw InputError("variant {}: {}", variant.name(), *objection);
  }
  return backend;
}

void Registry::check(const Variant& variant) const {
  if (variant.backend != "auto") backend_for(variant);
}

Variant Registry::resolve(const Variant& variant) const {
  check(variant);
  if (variant.backend != "auto") return variant;
  std::optional<Obstacle> first_obstacle;
  for (const auto& backend : backends_) {
    if (backend->objection(variant.options)) continue;
    const auto found = obstacle(backend->name());
    if (!found) return {std::string(backend->name()), variant.options};
    if (!first_obstacle) first_obstacle = found;
  }
  if (!first_obstacle) throw InputError("variant {}: no backend has these options", variant.name());
  throw Unavailable(*first_obstacle, variant.name());
}

std::shared_ptr<Device> Registry::device_for(const Variant& variant) const {
  return if_available(backend_for(variant),
                      [](const Backend& backend) { return backend.device(); });
}

std::unique_ptr<Renderer> Registry::prepare(const Variant& variant,
                                            const SceneTraits& traits) const {
  return if_available(backend_for(variant), [&](const Backend& backend) {
    return backend.prepare(variant.options, traits);
  });
}

}  // namespace spherelab
