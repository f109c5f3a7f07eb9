#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace spherelab {

/// All its bytes. A failure is an InputError that names it.
std::string read_whole_file(const std::filesystem::path& path);

}  // namespace spherelab
