#pragma once

#include <string>

#include "scenes/model/captions.h"
#include "support/image/image_file.h"
#include "support/image/layers.h"

namespace spherelab {

/// What goes into a picture's file besides its light. Nothing in it depends on when or where.
struct PictureInfo {
  Settings settings;
  Captions captions = {};
  std::string scene = {}, variant = {};
  std::string macros = {};  ///< Of the user's code, as UserCode::macros gives them.
  /// More for a PNG, and all for an EXR, whose bytes are the same from every backend.
  Metadata record = {};
  Settings own_settings = {};  ///< Of the scene, which the recorded flags may have to turn off.

  /// Records FinishedFrame::denoiser, unless that is empty.
  void set_denoiser(const std::string& name) {
    if (!name.empty()) record.emplace_back("Denoiser", name);
  }
};

/// Throws an InputError if `settings` ask for layers, and the file cannot hold them.
void require_room_for_layers(const std::filesystem::path& path, const Settings& settings);

/// If something was asked for that a file of this format cannot show.
std::optional<std::string> note_on_lost_annotations(const std::string& name, ImageFormat format,
                                                    const Captions& captions,
                                                    const Settings& settings);

/// What a PNG records of how it was made.
Metadata provenance(const PictureInfo& info, const std::string& hash);

/// Tone mapped, and with the annotations.
DisplayImage display_of(const Image& image, const PictureInfo& info);

/// The bytes of a PNG file.
std::string png_of(const Image& image, const PictureInfo& info);

/// In the format of the extension. PFM and EXR have no tone map and no annotations.
void save_image(const std::filesystem::path& path, const Image& image, const PictureInfo& info,
                const ImageLayers& layers = {});

}  // namespace spherelab
