#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "scenes/scene.h"

namespace spherelab {

/// A built-in, or else the file of that name. The shot may still need `complete_shot`.
Scene load_scene(std::string_view name);

/// `includers` are the scene files that led to this one, outermost first.
Scene read_scene_file(const std::filesystem::path& path,
                      const std::vector<std::filesystem::path>& includers = {});

}  // namespace spherelab
