#pragma once

#include <filesystem>

#include "scenes/scene.h"

namespace spherelab {

/// Reads a table with one sphere a row, as docs/scenes.md describes it.
Scene read_csv(const std::filesystem::path& path);

}  // namespace spherelab
