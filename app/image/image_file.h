#pragma once

#include <filesystem>

#include "app/image/png.h"

namespace spherelab {

enum class ImageFormat { kPng, kPpm, kPfm, kExr };

/// By the extension; "-", standard output, is PNG. Throws an InputError.
ImageFormat format_of(const std::filesystem::path& path);

constexpr bool has_alpha(ImageFormat format) {
  return format == ImageFormat::kPng || format == ImageFormat::kExr;
}

/// `map` is for the 8-bit formats, and `metadata` for PNG.
void save_image(const std::filesystem::path& path, const Image& image, const ToneMap& map,
                const Metadata& metadata);

}  // namespace spherelab
