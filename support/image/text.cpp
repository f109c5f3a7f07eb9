#include "support/image/text.h"

// Static, because Dear ImGui may bring its own, which is configured differently.
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <bit>
#include <cmath>
#include <vector>

#include "support/embedded_file.h"
#include "support/text/numbers.h"

namespace spherelab {

std::span<const EmbeddedFile> embedded_fonts();

namespace {

const stbtt_fontinfo& font() {
  static const stbtt_fontinfo kFont = [] {
    stbtt_fontinfo info{};
    stbtt_InitFont(&info, built_in_font().data(), 0);
    return info;
  }();
  return kFont;
}

bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

int take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  int code = lead & (0xff >> std::countl_one(lead));
  std::size_t length = 1;
  for (; length < std::min<std::size_t>(text.size(), 4) && continues_character(text[length]);
       ++length) {
    code = code << 6 | (text[length] & 0x3f);
  }
  text.remove_prefix(length);
  return code;
}

/// Calls `visit(character, x)` for each, and returns the width of all.
template <class Visit>
float lay_out(std::string_view text, float scale, const Visit& visit) {
  float x = 0;
  for (int previous = 0; !text.empty();) {
    const int character = take_character(text);
    x += scale * static_cast<float>(stbtt_GetCodepointKernAdvance(&font(), previous, character));
    visit(character, x);
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font(), character, &advance, nullptr);
    x += scale * static_cast<float>(advance);
    previous = character;
  }
  return x;
}

}  // namespace

std::span<const unsigned char> built_in_font() {
  const auto bytes = embedded_fonts().front().bytes;
  return {reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()};
}

bool font_has(std::string_view text) {
  while (!text.empty()) {
    const int character = take_character(text);
    if (character != '\n' && stbtt_FindGlyphIndex(&font(), character) == 0) return false;
  }
  return true;
}

int Lettering::width_of(std::string_view text) const {
  return static_cast<int>(
      std::ceil(lay_out(text, stbtt_ScaleForPixelHeight(&font(), height), [](int, float) {})));
}

std::string Lettering::fitted(std::string text, int width) const {
  if (width_of(text) <= width) return text;
  while (!text.empty() && width_of(text + "\u2026") > width) {
    while (text.size() > 1 && continues_character(text.back())) text.pop_back();
    text.pop_back();
  }
  return text + "\u2026";
}

std::vector<std::string> Lettering::wrapped(std::string_view text, int width) const {
  std::vector<std::string> lines;
  for (std::string_view line : split(text, '\n')) {
    std::string_view rest = line;
    while (!rest.empty()) {
      const std::size_t fitting = line.size() - rest.size();
      take_character(rest);
      if (fitting == 0 || width_of(line.substr(0, line.size() - rest.size())) <= width) continue;
      const std::size_t space = line.rfind(' ', fitting);
      lines.emplace_back(line.substr(0, std::min(space, fitting)));
      rest = line = line.substr(space == line.npos ? fitting : space + 1);
    }
    lines.emplace_back(line);
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

void Lettering::draw(Canvas canvas, int x, int y, std::string_view text) const {
  const float scale = stbtt_ScaleForPixelHeight(&font(), height);
  const int baseline = static_cast<int>(std::lround(0.31f * height));
  lay_out(text, scale, [&](int character, float start) {
    const float shift = start - std::floor(start);
    Rectangle box{};
    stbtt_GetCodepointBitmapBoxSubpixel(&font(), character, scale, scale, shift, 0, &box.left,
                                        &box.top, &box.right, &box.bottom);
    const int width = box.right - box.left;
    const int rows = box.bottom - box.top;
    std::vector<unsigned char> cover(static_cast<std::size_t>(width) *
                                     static_cast<std::size_t>(rows));
    stbtt_MakeCodepointBitmapSubpixel(&font(), cover.data(), width, rows, width, scale, scale,
                                      shift, 0, character);
    for (int i = 0; i < width * rows; ++i) {
      const int along = static_cast<int>(start) + box.left + i % width;
      const int below = baseline + box.top + i / width;
      canvas.paint(x + (reads_upwards ? below : along), y + (reads_upwards ? -1 - along : below),
                   {color.red, color.green, color.blue, cover[static_cast<std::size_t>(i)]});
    }
  });
}

}  // namespace spherelab
