#pragma once

#include <filesystem>
#include <vector>

#include "scenes/load/load.h"

namespace spherelab {

/// The newest scene file that this program reads.
constexpr int kSceneFileVersion = 1;

/// Reads a scene file, as docs/scenes.md describes it. `includers` are the scene files that
/// led to this one, outermost first.
Description read_toml(const std::filesystem::path& path,
                      const std::vector<std::filesystem::path>& includers);

}  // namespace spherelab
