#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "support/image/display.h"
#include "support/image/metadata.h"

namespace spherelab {

inline constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1a\n";

inline bool is_png(std::string_view bytes) { return bytes.starts_with(kPngSignature); }

/// Values from 0 to 1, as stored, times alpha. Throws an InputError.
Image decode_png(std::string_view bytes);

/// The texts that are stored as `with_metadata` stores them. Throws an InputError unless the file
/// is whole.
Metadata png_metadata(std::string_view bytes);

inline std::optional<std::string> png_text(std::string_view bytes, std::string_view keyword) {
  return text_under(keyword, png_metadata(bytes));
}

/// Encodes in two steps, of which only the short first one needs the pixels.
class PngEncoder {
 public:
  /// Takes RGB if every pixel is opaque, else RGBA.
  PngEncoder(std::span<const Rgba8> pixels, std::uint32_t width, std::uint32_t height);

  std::string compress() const;

 private:
  /// Returns false at the first row that needs more channels.
  bool filter(std::span<const Rgba8> pixels);
  std::size_t filtered_size() const { return (1 + channels_ * width_) * height_; }

  std::uint32_t width_, height_;
  std::size_t channels_ = 3;
  std::unique_ptr<char[]> filtered_;
};

inline std::string encode_png(const DisplayImage& image) {
  return PngEncoder(image.pixels, image.width, image.height).compress();
}

/// It also says which transfer the bytes have been through; `gamma` is as in a ToneMap.
std::string with_metadata(std::string png, const Metadata& metadata, double gamma);

}  // namespace spherelab
