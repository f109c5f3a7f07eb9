#include "backends/session/shader_inputs.h"

#include <span>
#include <vector>

#include "support/image/image_file.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

/// With the kernel's own `pow`, so that every machine gets the same bits.
float decode_srgb(float shown) {
  return shown <= 0.04045f ? shown / 12.92f : kernel::pow((shown + 0.055f) / 1.055f, 2.4f);
}

}  // namespace

Image read_texture(const std::string& path) {
  LoadedImage loaded = load_image(path);
  std::vector<Rgba>& texels = loaded.image.pixels;
  if (loaded.is_linear) return std::move(loaded.image);
  parallel_for(texels.size(), 1 << 14, [&](std::size_t first, std::size_t end) {
    for (Rgba& texel : std::span(texels).subspan(first, end - first)) {
      if (texel.alpha == 0) continue;
      for (float* part : {&texel.red, &texel.green, &texel.blue})
        *part = decode_srgb(*part / texel.alpha) * texel.alpha;
    }
  });
  return std::move(loaded.image);
}

void DeviceShaderInputs::load_texture(Device& device, const std::string& path) {
  const Image picture = path.empty() ? Image(0, 0) : read_texture(path);
  device.require(std::span(picture.pixels).size_bytes(), "the texture");
  texels_ = path.empty() ? nullptr : device.copy_of(picture.pixels);
  view_.texture = {texels_.get(), picture.width, picture.height};
  path_ = path;
}

void DeviceShaderInputs::load_parameters(Device& device, const ParameterValues& values) {
  std::vector<kernel::GivenParameter> given;
  for (const auto& [name, value] : values) {
    given.push_back({narrow(as_vector(value)),
                     kernel::key_of(name.data(), static_cast<std::uint32_t>(name.size()))});
  }
  parameters_ = given.empty() ? nullptr : device.copy_of(given);
  view_.parameters = parameters_.get();
  view_.parameter_count = static_cast<std::uint32_t>(given.size());
  values_ = values;
}

void DeviceShaderInputs::follow(Device& device, const RenderSettings& render) {
  if (render.texture != path_) load_texture(device, render.texture);
  if (render.parameters != values_) load_parameters(device, render.parameters);
  view_.time = static_cast<float>(render.time);
}

}  // namespace spherelab
