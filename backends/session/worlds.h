#pragma once

#include <map>
#include <memory>

#include "backends/session/device_scene.h"

namespace spherelab {

/// One scene's device scene on each device, made when it is first asked for.
class DeviceScenes {
 public:
  bool has(const Device& device) const { return device_scenes_.contains(&device); }

  DeviceScene& on(const std::shared_ptr<Device>& device, const Scene& scene) {
    return device_scenes_.try_emplace(device.get(), device, scene).first->second;
  }

  void keep_only(const Device& device) {
    std::erase_if(device_scenes_, [&](const auto& entry) { return entry.first != &device; });
  }

 private:
  std::map<const Device*, DeviceScene> device_scenes_;
};

}  // namespace spherelab
