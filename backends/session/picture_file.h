#pragma once

#include <string>

#include "scenes/model/scene.h"
#include "support/image/image_file.h"

namespace spherelab {

/// What a PNG records of how it was made. Nothing in it depends on when or where.
Metadata provenance(const std::string& scene, const std::string& variant, const Shot& shot,
                    const std::string& hash);

/// The shot's tone map and the legend are for the 8-bit formats, and `metadata` for PNG.
void save_image(const std::filesystem::path& path, const Image& image, const Shot& shot,
                const std::optional<Legend>& legend, const Metadata& metadata);

}  // namespace spherelab
