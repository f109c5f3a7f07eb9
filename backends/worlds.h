#pragma once

#include <map>
#include <memory>

#include "backends/world.h"

namespace spherelab {

/// One scene's world on each device, made when it is first asked for.
class Worlds {
 public:
  bool has(const Device& device) const { return worlds_.contains(&device); }

  World& on(const std::shared_ptr<Device>& device, const Scene& scene) {
    return worlds_.try_emplace(device.get(), device, scene).first->second;
  }

  void keep_only(const Device& device) {
    std::erase_if(worlds_, [&](const auto& entry) { return entry.first != &device; });
  }

 private:
  std::map<const Device*, World> worlds_;
};

}  // namespace spherelab
