#pragma once

#include <memory>
#include <vector>

#include "backends/device.h"
#include "backends/stages.h"
#include "kernels/params.h"
#include "scenes/scene.h"

namespace spherelab {

/// A scene's spheres, materials and tree on the device that traces them. It knows no camera.
class World {
 public:
  World(std::shared_ptr<Device> device, const Scene& scene);

  const Device& device() const { return *device_; }
  const kernel::SceneView& view() const { return view_; }

  /// Device memory held.
  std::size_t bytes() const { return bytes_; }

  /// "tree" and "upload".
  const Stages& stages() const { return stages_; }

 private:
  template <class T>
  const T* upload(const std::vector<T>& items);

  std::shared_ptr<Device> device_;
  std::vector<Memory> memory_;
  std::size_t bytes_ = 0;
  kernel::SceneView view_{};
  Stages stages_;
};

}  // namespace spherelab
