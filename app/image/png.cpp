#include "app/image/png.h"

#include <libdeflate.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>
#include <climits>
#include <memory>
#include <mutex>
#include <new>

#include "scenes/input_error.h"

namespace spherelab {
namespace {

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

/// tEXt is the chunk that every tool shows, but it is Latin-1; other text needs iTXt.
std::string text_chunk_start(std::string_view keyword, bool is_ascii) {
  return (is_ascii ? "tEXt" : "iTXt") + std::string(keyword) + std::string(is_ascii ? 1 : 5, '\0');
}

std::string text_chunk(const std::string& keyword, const std::string& text) {
  const bool is_ascii =
      std::none_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; });
  const std::string body = text_chunk_start(keyword, is_ascii) + text;
  return big_endian(body.size() - 4) + body +
         big_endian(libdeflate_crc32(0, body.data(), body.size()));
}

/// Each chunk's type and data. Unlike stb, this checks the checksums and that the file is whole.
std::vector<std::string_view> chunks_of(std::string_view bytes) {
  constexpr std::size_t kSignature = 8;
  constexpr std::size_t kFraming = 12;  // Length, type and checksum.
  if (!is_png(bytes)) throw InputError("this is not a PNG file");
  std::vector<std::string_view> chunks;
  for (bytes.remove_prefix(kSignature); bytes.size() >= kFraming;) {
    std::size_t length = 0;
    for (const char byte : bytes.substr(0, 4))
      length = length << 8 | static_cast<unsigned char>(byte);
    if (length > bytes.size() - kFraming) break;
    const std::string_view chunk = chunks.emplace_back(bytes.substr(4, length + 4));
    if (bytes.substr(length + 8, 4) !=
        big_endian(libdeflate_crc32(0, chunk.data(), chunk.size()))) {
      throw InputError("the PNG file is damaged: a checksum is wrong");
    }
    if (chunk == "IEND") return chunks;
    bytes.remove_prefix(length + kFraming);
  }
  throw InputError("the PNG file is cut off");
}

}  // namespace

std::optional<std::string> png_text(std::string_view bytes, std::string_view keyword) {
  for (const std::string_view chunk : chunks_of(bytes)) {
    for (const bool is_ascii : {true, false}) {
      const std::string start = text_chunk_start(keyword, is_ascii);
      if (chunk.starts_with(start)) return std::string(chunk.substr(start.size()));
    }
  }
  return std::nullopt;
}

Image decode_png(std::string_view bytes) {
  chunks_of(bytes);
  if (bytes.size() > INT_MAX) throw InputError("the PNG file is larger than 2 GiB");
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  int width = 0;
  int height = 0;
  int channels = 0;
  stbi_info_from_memory(data, static_cast<int>(bytes.size()), &width, &height, &channels);
  // First, so that a size past the limits is refused before anything is inflated.
  Image image = width > 0 ? blank_image(width, height) : Image(0, 0);
  const std::unique_ptr<stbi_us, void (*)(void*)> values(
      stbi_load_16_from_memory(data, static_cast<int>(bytes.size()), &width, &height, &channels, 4),
      stbi_image_free);
  if (!values) throw InputError("the PNG file cannot be read: {}", stbi_failure_reason());

  const stbi_us* value = values.get();
  const auto next = [&] { return static_cast<float>(*value++) / 65535; };
  for (Rgba& pixel : image.pixels) {
    const Rgba straight{next(), next(), next(), next()};
    pixel = {straight.red * straight.alpha, straight.green * straight.alpha,
             straight.blue * straight.alpha, straight.alpha};
  }
  return image;
}

std::string encode_png(const DisplayImage& image) {
  const bool has_alpha = std::any_of(image.pixels.begin(), image.pixels.end(),
                                     [](Rgba8 pixel) { return pixel.alpha != 255; });
  const std::string rgb = has_alpha ? "" : rgb_bytes(image);
  const void* const bytes = has_alpha ? static_cast<const void*>(image.pixels.data()) : rgb.data();

  // Left to itself stb tries five filters on each row, which takes longer and saves nothing.
  constexpr int kFromTheLeft = 1;
  static std::once_flag once;
  std::call_once(once, [] { stbi_write_force_png_filter = kFromTheLeft; });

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
  return png;
}

std::string with_metadata(std::string png, const Metadata& metadata) {
  constexpr std::size_t kEndOfHeaderChunk = 33;
  std::string chunks;
  for (const auto& [keyword, text] : metadata) chunks += text_chunk(keyword, text);
  png.insert(kEndOfHeaderChunk, chunks);
  return png;
}

}  // namespace spherelab
