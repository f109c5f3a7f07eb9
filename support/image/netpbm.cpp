#include "support/image/netpbm.h"

#include <fmt/core.h>

#include <bit>

#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// Takes the next word of a header, and the one blank that ends it.
std::string_view take_word(std::string_view& bytes) {
  constexpr std::string_view kBlanks = " \t\r\n";
  while (!bytes.empty()) {
    const std::size_t end =
        bytes.starts_with('#') ? bytes.find('\n') : bytes.find_first_of(kBlanks);
    if (end == std::string_view::npos) break;
    const std::string_view word = bytes.substr(0, end);
    bytes.remove_prefix(end + 1);
    if (!word.empty() && !word.starts_with('#')) return word;
  }
  throw InputError("the header is cut off");
}

/// How one value of the raster is stored.
struct Encoding {
  std::size_t size;
  bool big_endian;
  float largest;  ///< 0 for floats.

  float take(std::string_view& bytes) const {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < size; ++i) {
      bits = bits << 8 | static_cast<unsigned char>(bytes[big_endian ? i : size - 1 - i]);
    }
    bytes.remove_prefix(size);
    return largest == 0 ? std::bit_cast<float>(bits) : static_cast<float>(bits) / largest;
  }
};

Encoding encoding_of(bool is_float, std::string_view word) {
  if (is_float) return {4, parse_number("the scale", word) > 0, 0};
  const std::uint32_t largest = parse_whole("the largest value", word, 1, 65535);
  return {largest > 255 ? 2U : 1U, true, static_cast<float>(largest)};
}

}  // namespace

Image decode_netpbm(std::string_view bytes) {
  const std::string_view magic = take_word(bytes);
  const bool is_float = magic == "PF" || magic == "Pf";
  const std::size_t channels = magic == "PF" || magic == "P6" ? 3 : 1;
  const std::uint32_t width = parse_whole("the width", take_word(bytes), 1, limits::kImageSide);
  const std::uint32_t height = parse_whole("the height", take_word(bytes), 1, limits::kImageSide);
  const Encoding encoding = encoding_of(is_float, take_word(bytes));
  const std::size_t needed = channels * encoding.size * width * height;
  if (bytes.size() != needed) {
    throw InputError("the file {}: {}x{} pixels take {} bytes, and it has {}",
                     bytes.size() < needed ? "is cut off" : "is too long", width, height, needed,
                     bytes.size());
  }

  Image image = blank_image(width, height);
  for (std::uint32_t row = 0; row < height; ++row) {
    for (std::uint32_t x = 0; x < width; ++x) {
      const float first = encoding.take(bytes);
      image.at(x, is_float ? height - 1 - row : row) =
          channels == 1 ? Rgba{first, first, first, 1}
                        : Rgba{first, encoding.take(bytes), encoding.take(bytes), 1};
    }
  }
  return image;
}

std::string encode_ppm(const DisplayImage& image) {
  return fmt::format("P6\n{} {}\n255\n", image.width, image.height) + rgb_bytes(image);
}

std::string encode_pfm(const Image& image) {
  // The sign of the scale gives the byte order, and rows run from the bottom.
  std::string bytes = fmt::format("PF\n{} {}\n{}\n", image.width, image.height,
                                  std::endian::native == std::endian::little ? "-1.0" : "1.0");
  for (std::uint32_t y = image.height; y-- > 0;) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      bytes.append(reinterpret_cast<const char*>(&image.at(x, y)), 3 * sizeof(float));
    }
  }
  return bytes;
}

}  // namespace spherelab
