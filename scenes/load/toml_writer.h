#pragma once

#include <filesystem>

#include "scenes/load/load.h"

namespace spherelab {

/// Writes a scene file that renders to the same bits. The spheres of a large scene go to a table of
/// the same name beside it, where their materials allow.
void write_toml(const std::filesystem::path& path, const Scene& scene, const Camera& camera);
inline void write_toml(const std::filesystem::path& path, const Scene& scene) {
  write_toml(path, scene, scene.settings.camera);
}

/// Likewise, but it names the data files, as they are named here. Returns false, and writes
/// nothing, if one scene file cannot say the same.
bool write_toml(const std::filesystem::path& path, const Description& description);

}  // namespace spherelab
