#pragma once

#include <string>
#include <vector>

#include "backends/device/device.h"
#include "scenes/model/settings.h"
#include "support/image/image.h"

namespace spherelab {

/// What kernel::Environment points to.
struct EnvironmentMap {
  Image texels;
  std::vector<float> cdfs;
};

/// Negative values count as 0. Throws an InputError that names the file.
EnvironmentMap read_environment(const std::string& path);

/// A device's copy of the environment that some settings name. It outlasts a movie's frames.
class DeviceEnvironment {
 public:
  /// Reads the file unless it has it already. Throws an InputError.
  void follow(Device& device, const RenderSettings& render);

  const kernel::Environment& view() const { return view_; }
  std::size_t bytes() const { return bytes_; }

 private:
  void load(Device& device, const std::string& path);

  std::string path_;
  DeviceArray<Rgba> texels_;
  DeviceArray<float> cdfs_;
  std::size_t bytes_ = 0;
  kernel::Environment view_{};
};

}  // namespace spherelab
