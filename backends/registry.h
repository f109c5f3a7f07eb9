#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "backends/backend.h"

namespace spherelab {

using Backends = std::vector<std::unique_ptr<Backend>>;

struct MachineOptions {
  int device = 0;  ///< CUDA's ordinal.

  /// Where compiled kernels are kept; nowhere when absent.
  std::optional<std::filesystem::path> cache_folder = {};
};

/// The backends, in the order in which `auto` tries them.
class Registry {
 public:
  explicit Registry(Backends backends) : backends_(std::move(backends)) {}

  /// aot, nvrtc, ptx and cpu. Nothing touches CUDA until a backend that needs it is probed.
  static Registry standard(const MachineOptions& machine = {});

  std::vector<std::string_view> names() const;

  /// Throws an InputError if there is no such backend.
  const Backend& find(std::string_view name) const;

  /// What keeps the backend from running here, if anything.
  std::optional<Obstacle> obstacle(std::string_view name) const;

  /// The variant's backend. Throws an InputError if there is none, or if it objects to the options.
  const Backend& backend_for(const Variant& variant) const;

  /// Throws an InputError if the variant is wrong on any machine. It touches no GPU.
  void check(const Variant& variant) const;

  /// Replaces `auto` with the first backend that works here and honours the options. Any other
  /// name is kept: a backend that was asked for never falls back.
  Variant resolve(const Variant& variant) const;

  // These are for a resolved variant, and throw Unavailable if it cannot run here.
  std::shared_ptr<Device> device_for(const Variant& variant) const;
  std::unique_ptr<Renderer> prepare(const Variant& variant, const SceneTraits& traits) const;

 private:
  Backends backends_;
};

}  // namespace spherelab
