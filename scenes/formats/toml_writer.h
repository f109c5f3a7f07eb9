#pragma once

#include <filesystem>

#include "scenes/scene.h"

namespace spherelab {

/// Writes a scene file that renders to the same bits. The spheres of a large scene go to a table of
/// the same name beside it, where their materials allow.
void write_toml(const std::filesystem::path& path, const Scene& scene);

}  // namespace spherelab
