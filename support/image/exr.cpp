#include "support/image/exr.h"

#include <tinyexr.h>

#include <cstdlib>
#include <cstring>
#include <memory>

#include "support/image/display.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

struct ExrChannel {
  char name;
  float Rgba::*member;
};

/// What tinyexr said, which it leaves to the caller to free.
std::string take_exr_message(const char* message) {
  const std::unique_ptr<const char, void (*)(const char*)> owner(message, FreeEXRErrorMessage);
  return message != nullptr ? message : "no reason given";
}

}  // namespace

Image decode_exr(std::string_view bytes) {
  float* values = nullptr;
  int width = 0;
  int height = 0;
  const char* message = nullptr;
  int result = TINYEXR_ERROR_INVALID_DATA;
  try {
    result = LoadEXRFromMemory(&values, &width, &height,
                               reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                               &message);
  } catch (const std::exception&) {
    // It allocates whatever a damaged header asks for.
  }
  if (result != TINYEXR_SUCCESS) {
    throw InputError("the EXR file is cut off, damaged or of a kind that tinyexr does not read: {}",
                     split(take_exr_message(message), '\n').front());
  }
  const std::unique_ptr<void, void (*)(void*)> owner(values, std::free);
  Image image = blank_image(width, height);
  std::memcpy(image.pixels.data(), values, image.pixels.size() * sizeof(Rgba));
  return image;
}

std::string encode_exr(const Image& image) {
  // The format wants channels in alphabetical order.
  std::vector<ExrChannel> channels{{'B', &Rgba::blue}, {'G', &Rgba::green}, {'R', &Rgba::red}};
  if (!is_opaque(image)) channels.insert(channels.begin(), {'A', &Rgba::alpha});

  std::vector<std::vector<float>> planes(channels.size());
  std::vector<unsigned char*> plane_bytes(channels.size());
  std::vector<EXRChannelInfo> descriptions(channels.size());
  for (std::size_t i = 0; i < channels.size(); ++i) {
    for (const Rgba& pixel : image.pixels) planes[i].push_back(pixel.*channels[i].member);
    plane_bytes[i] = reinterpret_cast<unsigned char*>(planes[i].data());
    descriptions[i].name[0] = channels[i].name;
  }
  std::vector<int> types(channels.size(), TINYEXR_PIXELTYPE_FLOAT);

  EXRHeader header;
  InitEXRHeader(&header);
  header.num_channels = static_cast<int>(channels.size());
  header.channels = descriptions.data();
  header.pixel_types = header.requested_pixel_types = types.data();
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  EXRImage exr;
  InitEXRImage(&exr);
  exr.num_channels = header.num_channels;
  exr.images = plane_bytes.data();
  exr.width = static_cast<int>(image.width);
  exr.height = static_cast<int>(image.height);

  unsigned char* bytes = nullptr;
  const char* message = nullptr;
  const std::size_t size = SaveEXRImageToMemory(&exr, &header, &bytes, &message);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (size == 0) throw InputError("cannot make an EXR file: {}", take_exr_message(message));
  return {reinterpret_cast<const char*>(bytes), size};
}

}  // namespace spherelab
