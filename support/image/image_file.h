#pragma once

#include <filesystem>

#include "support/image/png.h"

namespace spherelab {

enum class ImageFormat { kPng, kPpm, kPfm, kExr };

/// By the extension; "-", standard output, is PNG. Throws an InputError.
ImageFormat format_of(const std::filesystem::path& path);

constexpr bool has_alpha(ImageFormat format) {
  return format == ImageFormat::kPng || format == ImageFormat::kExr;
}

constexpr bool is_linear(ImageFormat format) {
  return format == ImageFormat::kPfm || format == ImageFormat::kExr;
}

struct LoadedImage {
  Image image;
  bool is_linear;  ///< False for PNG and PPM, whose values have been through a transfer curve.
  std::string settings = {};   ///< The flags that a PNG of this program's records.
  bool can_have_alpha = true;  ///< False for PPM and PFM.
};

/// The content tells the format. Throws an InputError that names the file.
LoadedImage load_image(const std::filesystem::path& path);

/// As PNG or PPM.
void save_display_image(const std::filesystem::path& path, const DisplayImage& image,
                        const Metadata& metadata, double gamma = ToneMap::kSrgb);

}  // namespace spherelab
