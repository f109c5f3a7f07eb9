#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace spherelab {

/// Not the ordered kind, which copies its members as it grows: that recurses as deep as they nest,
/// and takes quadratic time. Throws an InputError that names the file.
nlohmann::json read_json(const std::filesystem::path& path);

}  // namespace spherelab
