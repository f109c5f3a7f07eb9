#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/image/draw.h"

namespace spherelab {

/// The bytes of a TrueType file.
std::span<const unsigned char> built_in_font();

/// Whether it has a glyph for every character.
bool font_has(std::string_view text);

/// UTF-8 text in the font that is built in, so that every machine draws it alike.
struct Lettering {
  float height;  ///< Of a line, in pixels.
  Rgba8 color;
  bool reads_upwards = false;

  int width_of(std::string_view text) const;

  /// `text`, cut short with an ellipsis if it is wider.
  std::string fitted(std::string text, int width) const;

  /// Its own lines, broken at spaces where they are wider, or else within a word.
  std::vector<std::string> wrapped(std::string_view text, int width) const;

  /// It starts at `x` and `y`, halfway up a capital letter.
  void draw(Canvas canvas, int x, int y, std::string_view text) const;
};

}  // namespace spherelab
