#include "support/image/png.h"

#include <libdeflate.h>
#include <stb_image.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <cstring>
#include <memory>
#include <new>

#include "support/input_error.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16),
          static_cast<char>(value >> 8), static_cast<char>(value)};
}

/// `body` is a chunk's type and data.
void append_chunk(std::string& png, std::string_view body) {
  png.append(big_endian(body.size() - 4))
      .append(body)
      .append(big_endian(libdeflate_crc32(0, body.data(), body.size())));
}

/// tEXt is the chunk that every tool shows, but it is Latin-1; other text needs iTXt.
std::string text_chunk_body(const std::string& keyword, const std::string& text) {
  const bool is_plain = is_ascii(text);
  return (is_plain ? "tEXt" : "iTXt") + keyword + std::string(is_plain ? 1 : 5, '\0') +
         as_utf8(text);
}

/// Each byte of `a` less that of `b`, wrapping around, in one subtraction.
std::uint32_t bytewise_difference(std::uint32_t a, std::uint32_t b) {
  constexpr std::uint32_t kTops = 0x80808080;
  return ((a | kTops) - (b & ~kTops)) ^ ((a ^ ~b) & kTops);
}

void append_pixel_chunk(std::string& png, std::string_view rows) {
  constexpr int kLevel = 1;
  constexpr std::string_view kType = "IDAT";
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  // Most of this room is never touched, so it is not cleared either.
  const std::size_t room = libdeflate_zlib_compress_bound(compressor.get(), rows.size());
  const auto body = std::make_unique_for_overwrite<char[]>(kType.size() + room);
  kType.copy(body.get(), kType.size());
  const std::size_t size = libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(),
                                                    body.get() + kType.size(), room);
  constexpr std::size_t kRoomForOtherChunks = 4096;
  png.reserve(size + kRoomForOtherChunks);
  append_chunk(png, {body.get(), kType.size() + size});
}

/// Each chunk's type and data. Unlike stb, this checks the checksums and that the file is whole.
std::vector<std::string_view> chunks_of(std::string_view bytes) {
  constexpr std::size_t kFraming = 12;  // Length, type and checksum.
  if (!is_png(bytes)) throw InputError("this is not a PNG file");
  std::vector<std::string_view> chunks;
  for (bytes.remove_prefix(kPngSignature.size()); bytes.size() >= kFraming;) {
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

Metadata png_metadata(std::string_view bytes) {
  Metadata metadata;
  for (const std::string_view chunk : chunks_of(bytes)) {
    const std::size_t zeros = chunk.starts_with("tEXt") ? 1 : chunk.starts_with("iTXt") ? 5 : 0;
    const std::size_t end = zeros > 0 ? chunk.find('\0') : std::string_view::npos;
    if (end != std::string_view::npos && chunk.substr(end).starts_with(std::string(zeros, '\0')))
      metadata.emplace_back(chunk.substr(4, end - 4), chunk.substr(end + zeros));
  }
  return metadata;
}

Image decode_png(std::string_view bytes) {
  chunks_of(bytes);
  if (bytes.size() > INT_MAX) throw InputError("the PNG file is larger than 2 GiB");
  const auto* const data = reinterpret_cast<const stbi_uc*>(bytes.data());
  int width = 0;
  int height = 0;
  int channels = 0;
  stbi_info_from_memory(data, static_cast<int>(bytes.size()), &width, &height, &channels);
  if (width > 0) require_room_for_image(width, height);
  const std::unique_ptr<stbi_us, void (*)(void*)> values(
      stbi_load_16_from_memory(data, static_cast<int>(bytes.size()), &width, &height, &channels, 4),
      stbi_image_free);
  if (!values) throw InputError("the PNG file cannot be read: {}", stbi_failure_reason());

  // Only now, since a header may promise far more than the file holds.
  Image image = blank_image(width, height);
  const stbi_us* value = values.get();
  const auto next = [&] { return static_cast<float>(*value++) / 65535; };
  for (Rgba& pixel : image.pixels) {
    const Rgba straight{next(), next(), next(), next()};
    pixel = {straight.red * straight.alpha, straight.green * straight.alpha,
             straight.blue * straight.alpha, straight.alpha};
  }
  return image;
}

PngEncoder::PngEncoder(std::span<const Rgba8> pixels, std::uint32_t width, std::uint32_t height)
    : width_(width), height_(height) {
  while (!filter(pixels)) ++channels_;
}

bool PngEncoder::filter(std::span<const Rgba8> pixels) {
  constexpr char kFromTheLeft = 1;  // Trying all five on each row takes longer and saves nothing.
  // Four bytes of each pixel are stored, even where three are kept.
  filtered_ = std::make_unique_for_overwrite<char[]>(filtered_size() + 1);
  char* out = filtered_.get();
  const std::size_t step = channels_;
  for (std::size_t y = 0; y < height_; ++y) {
    *out++ = kFromTheLeft;
    std::uint32_t left = 0;
    std::uint32_t common_bits = ~0U;
    for (const Rgba8& pixel : pixels.subspan(y * width_, width_)) {
      const auto bits = std::bit_cast<std::uint32_t>(pixel);
      const std::uint32_t difference = bytewise_difference(bits, std::exchange(left, bits));
      std::memcpy(out, &difference, sizeof difference);
      out += step;
      common_bits &= bits;
    }
    if (channels_ == 3 && std::bit_cast<Rgba8>(common_bits).alpha != 255) return false;
  }
  return true;
}

std::string PngEncoder::compress() const {
  // Bits a channel, colour type, and the usual compression and filtering with no interlacing.
  const std::string layout{8, channels_ == 4 ? '\6' : '\2', 0, 0, 0};
  std::string png(kPngSignature);
  append_chunk(png, "IHDR" + big_endian(width_) + big_endian(height_) + layout);
  append_pixel_chunk(png, {filtered_.get(), filtered_size()});
  append_chunk(png, "IEND");
  return png;
}

std::string with_metadata(std::string png, const Metadata& metadata, double gamma) {
  constexpr std::size_t kEndOfHeaderChunk = 33;
  std::string chunks;
  // The sRGB chunk's byte is the perceptual intent.
  append_chunk(chunks,
               gamma == ToneMap::kSrgb
                   ? std::string("sRGB\0", 5)
                   : "gAMA" + big_endian(static_cast<std::size_t>(std::lround(1e5 / gamma))));
  for (const auto& [keyword, text] : metadata) append_chunk(chunks, text_chunk_body(keyword, text));
  png.insert(kEndOfHeaderChunk, chunks);
  return png;
}

}  // namespace spherelab
