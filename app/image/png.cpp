#include "app/image/png.h"

#include <libdeflate.h>
#include <stb_image_write.h>

#include <algorithm>
#include <new>

namespace spherelab {
namespace {

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

/// tEXt is the chunk that every tool shows, but it is Latin-1; other text needs iTXt.
std::string text_chunk(const std::string& keyword, const std::string& text) {
  const bool is_ascii =
      std::none_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; });
  const std::string body =
      (is_ascii ? "tEXt" : "iTXt") + keyword + std::string(is_ascii ? 1 : 5, '\0') + text;
  return big_endian(body.size() - 4) + body +
         big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

}  // namespace

std::string encode_png(const DisplayImage& image, const Metadata& metadata) {
  const bool has_alpha = std::any_of(image.pixels.begin(), image.pixels.end(),
                                     [](Rgba8 pixel) { return pixel.alpha != 255; });
  const std::string rgb = has_alpha ? "" : rgb_bytes(image);
  const void* const bytes = has_alpha ? static_cast<const void*>(image.pixels.data()) : rgb.data();

  // Into memory, because stb does not report a failed write to a file.
  std::string png;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<char*>(data),
                                               static_cast<std::size_t>(size));
  };
  if (stbi_write_png_to_func(append, &png, static_cast<int>(image.width),
                             static_cast<int>(image.height), has_alpha ? 4 : 3, bytes, 0) == 0) {
    throw std::bad_alloc();
  }

  constexpr std::size_t kEndOfHeaderChunk = 33;
  std::string chunks;
  for (const auto& [keyword, text] : metadata) chunks += text_chunk(keyword, text);
  return png.insert(kEndOfHeaderChunk, chunks);
}

}  // namespace spherelab
