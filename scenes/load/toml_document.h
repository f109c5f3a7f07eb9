#pragma once

#include <toml++/toml.h>

#include <filesystem>

namespace spherelab {

/// Throws an InputError with the file and line.
toml::table parse_document(const std::filesystem::path& path);

}  // namespace spherelab
