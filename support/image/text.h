#pragma once

#include <span>
#include <string>
#include <string_view>

#include "support/image/draw.h"

namespace spherelab {

/// The bytes of a TrueType file.
std::span<const unsigned char> built_in_font();

/// UTF-8 text in the font that is built in, so that every machine draws it alike.
struct Lettering {
  float height;  ///< Of a line, in pixels.
  Rgba8 color;

  int width_of(std::string_view text) const;

  /// `text`, cut short with an ellipsis if it is wider.
  std::string fitted(std::string text, int width) const;

  /// `middle` is halfway up a capital letter.
  void draw(Canvas canvas, int left, int middle, std::string_view text) const;
};

}  // namespace spherelab
