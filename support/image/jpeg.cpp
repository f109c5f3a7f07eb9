#include "support/image/jpeg.h"

#include <stb_image.h>

#include <climits>
#include <memory>

#include "support/image/display.h"
#include "support/input_error.h"

namespace spherelab {

Image decode_jpeg(std::string_view bytes) {
  if (bytes.size() > INT_MAX) throw InputError("the JPEG file is larger than 2 GiB");
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto size = static_cast<int>(bytes.size());
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info_from_memory(data, size, &width, &height, &channels) != 0)
    require_room_for_image(width, height);
  const std::unique_ptr<stbi_uc, void (*)(void*)> values(
      stbi_load_from_memory(data, size, &width, &height, &channels, 3), stbi_image_free);
  if (!values) throw InputError("the JPEG file cannot be read: {}", stbi_failure_reason());

  Image image = blank_image(width, height);
  const stbi_uc* value = values.get();
  const auto next = [&] { return static_cast<float>(*value++) / 255; };
  for (Rgba& pixel : image.pixels) pixel = {next(), next(), next(), 1};
  return image;
}

}  // namespace spherelab
