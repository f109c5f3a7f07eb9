#pragma once

#include <filesystem>
#include <memory>

#include "backends/cuda.h"

namespace spherelab {

/// Loads a plugin, which runs its code. Throws an InputError if the file is no plugin, or was built
/// for another version.
std::unique_ptr<Backend> load_plugin(const std::filesystem::path& path, const Cuda& cuda);

}  // namespace spherelab
