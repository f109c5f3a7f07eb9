#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scenes/load/data_file.h"

namespace spherelab {

/// A scene as it is named: its own spheres and settings, and the data files that are still to be
/// read.
struct Description {
  Scene scene;
  std::vector<DataSource> data;
};

/// Of a built-in, a scene file, a data file, or several of those last as a series.
Description describe(const std::vector<std::string>& names);

bool is_scene_file(const std::filesystem::path& path);

}  // namespace spherelab
