#include "support/image/radiance.h"

#include <array>
#include <cmath>
#include <span>

#include "support/image/display.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/cells.h"
#include "support/text/lines.h"
#include "support/text/names.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

using Rgbe = std::array<unsigned char, 4>;

std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
  if (count > bytes.size()) throw InputError("the file is cut off");
  const std::string_view taken = bytes.substr(0, count);
  bytes.remove_prefix(count);
  return taken;
}

unsigned char take_byte(std::string_view& bytes) {
  return static_cast<unsigned char>(take_bytes(bytes, 1)[0]);
}

void take_runs(std::string_view& bytes, std::span<Rgbe> row, std::size_t channel) {
  while (!row.empty()) {
    const std::size_t code = take_byte(bytes);
    const bool repeats = code > 128;
    const std::size_t count = repeats ? code - 128 : code;
    if (count == 0 || count > row.size()) throw InputError("a row is damaged");
    const std::string_view values = take_bytes(bytes, repeats ? 1 : count);
    for (std::size_t i = 0; i < count; ++i)
      row[i][channel] = static_cast<unsigned char>(values[repeats ? 0 : i]);
    row = row.subspan(count);
  }
}

void take_row(std::string_view& bytes, std::span<Rgbe> row) {
  if (bytes.size() >= 4 && bytes.starts_with("\2\2") &&
      static_cast<unsigned char>(bytes[2]) < 128) {
    bytes.remove_prefix(2);
    const std::size_t high = take_byte(bytes);
    if (high * 256 + take_byte(bytes) != row.size()) throw InputError("a row has the wrong length");
    for (std::size_t channel = 0; channel < 4; ++channel) take_runs(bytes, row, channel);
    return;
  }
  for (Rgbe& pixel : row) {
    if (bytes.starts_with("\1\1\1"))
      throw InputError("its runs are of the old kind; save it as EXR");
    for (unsigned char& part : pixel) part = take_byte(bytes);
  }
}

}  // namespace

Image decode_radiance(std::string_view bytes) {
  for (std::string_view line = take_line(bytes); !line.empty(); line = take_line(bytes)) {
    if (line.starts_with("FORMAT=") && !line.ends_with("32-bit_rle_rgbe"))
      throw InputError("it has {}, and only RGBE is read", in_quotes(line));
  }
  if (bytes.empty()) throw InputError("the file is cut off");
  const std::string_view layout = take_line(bytes);
  const auto words = words_of(layout);
  if (words.size() != 4 || (words[0] != "-Y" && words[0] != "+Y") || words[2] != "+X")
    throw InputError("its rows run {}, and only -Y or +Y with +X is read", in_quotes(layout));
  const std::uint32_t height = parse_whole("the height", words[1], 1, limits::kImageSide);
  const std::uint32_t width = parse_whole("the width", words[3], 1, limits::kImageSide);
  // Not even the longest runs pack tighter, so a short file cannot ask for a huge picture.
  if (bytes.size() < std::size_t{width} * height / 16) throw InputError("the file is cut off");

  Image image = blank_image(width, height);
  std::vector<Rgbe> row(width);
  for (std::uint32_t y = 0; y < height; ++y) {
    take_row(bytes, row);
    Rgba* pixel = &image.at(0, words[0] == "-Y" ? y : height - 1 - y);
    for (const auto& [red, green, blue, exponent] : row) {
      const float step = exponent == 0 ? 0 : std::ldexp(1.0f, exponent - 136);
      *pixel++ = {static_cast<float>(red) * step, static_cast<float>(green) * step,
                  static_cast<float>(blue) * step, 1};
    }
  }
  return image;
}

}  // namespace spherelab
