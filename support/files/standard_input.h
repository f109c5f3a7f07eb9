#pragma once

#include <filesystem>
#include <string_view>

namespace spherelab {

/// The name that stands for standard input.
inline constexpr std::string_view kStandardInput = "-";

/// A file with all of standard input, which can be opened again and read in any order. The first
/// call makes it, and puts it in standard input's place, where child processes find it. Failures
/// are InputErrors.
const std::filesystem::path& saved_standard_input();

}  // namespace spherelab
