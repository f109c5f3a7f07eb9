#pragma once

#include <string>

#include "backends/device/device.h"
#include "scenes/model/settings.h"
#include "support/image/image.h"

namespace spherelab {

/// In linear light: PNG, JPEG and PPM are taken to be sRGB. Throws an InputError that names the
/// file.
Image read_texture(const std::string& path);

/// A device's copy of the parameters and the texture in some settings. It outlasts a movie's
/// frames.
class DeviceShaderInputs {
 public:
  /// Uploads what has changed. Throws an InputError.
  void follow(Device& device, const RenderSettings& render);

  const kernel::ShaderInputs& view() const { return view_; }

 private:
  void load_texture(Device& device, const std::string& path);
  void load_parameters(Device& device, const ParameterValues& values);

  std::string path_;
  ParameterValues values_;
  DeviceArray<Rgba> texels_;
  DeviceArray<kernel::GivenParameter> parameters_;
  kernel::ShaderInputs view_{};
};

}  // namespace spherelab
