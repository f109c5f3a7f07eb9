#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "backends/backend.h"
#include "backends/machine.h"

namespace spherelab {

/// Those that $SPHERELAB_PLUGINS lists, between colons.
std::vector<std::filesystem::path> plugins_in_environment();

/// The backends, in the order in which `auto` tries them.
class Registry {
 public:
  explicit Registry(Backends backends, MachineOptions machine = {})
      : backends_(std::move(backends)), machine_(std::move(machine)) {}

  /// aot, nvrtc, ptx, lto, cpu and the plugins. Nothing touches CUDA until a backend that needs it
  /// is probed.
  static Registry standard(const MachineOptions& machine = {});

  std::vector<std::string_view> names() const;

  /// Throws an InputError if there is no such backend.
  const Backend& find(std::string_view name) const;

  /// What keeps the backend from running here, if anything.
  std::optional<Obstacle> obstacle(std::string_view name) const;

  /// With what the machine's options say of every variant.
  Variant completed(Variant variant) const;

  /// The backend of a completed variant. Throws an InputError if there is none, or if it objects.
  const Backend& backend_for(const Variant& variant) const;

  /// Throws an InputError if the variant is wrong on any machine. It touches no GPU.
  void check(const Variant& variant) const;

  /// Completes it, and replaces `auto` with the first backend that works here and honours the
  /// options. Any other name is kept: a backend that was asked for never falls back.
  Variant resolve(const Variant& asked) const;

  // These are for a resolved variant, and throw Unavailable if it cannot run here.
  std::shared_ptr<Device> device_for(const Variant& variant) const;
  std::unique_ptr<Kernel> prepare(const Variant& variant, const SceneTraits& traits) const;

  /// From now on, preparing `variant` throws a DeviceError with this message.
  void bar(const Variant& variant, const std::string& message) {
    barred_.emplace_back(variant, message);
  }

 private:
  Backends backends_;
  MachineOptions machine_;
  std::vector<std::pair<Variant, std::string>> barred_;
};

}  // namespace spherelab
