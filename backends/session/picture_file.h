#pragma once

#include <string>

#include "scenes/model/scene.h"
#include "support/image/image_file.h"

namespace spherelab {

/// What goes into a picture's file besides its light. Nothing in it depends on when or where.
struct PictureInfo {
  Settings settings;
  std::optional<Legend> legend = {};
  std::string scene = {}, variant = {};
  std::string macros = {};  ///< Of the user's code, as UserCode::macros gives them.
  /// More for a PNG, and all for an EXR, whose bytes are the same from every backend.
  Metadata record = {};
};

/// What a PNG records of how it was made.
Metadata provenance(const PictureInfo& info, const std::string& hash);

/// Tone mapped, and with the legend.
DisplayImage display_of(const Image& image, const PictureInfo& info);

/// In the format of the extension. PFM and EXR have no tone map and no legend.
void save_image(const std::filesystem::path& path, const Image& image, const PictureInfo& info);

}  // namespace spherelab
