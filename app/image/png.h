#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/image/display.h"

namespace spherelab {

inline bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG\r\n\x1a\n"); }

/// Keywords and their UTF-8 text.
using Metadata = std::vector<std::pair<std::string, std::string>>;

/// Values from 0 to 1, as stored, times alpha. Throws an InputError.
Image decode_png(std::string_view bytes);

/// The text under `keyword`, if it is there as `with_metadata` writes ASCII.
std::optional<std::string> png_text(std::string_view bytes, std::string_view keyword);

/// RGB if every pixel is opaque, else RGBA.
std::string encode_png(const DisplayImage& image);

std::string with_metadata(std::string png, const Metadata& metadata);

}  // namespace spherelab
