#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace spherelab {

/// Replaces `path` with `bytes`, or throws an InputError and leaves it as it was: the bytes go to
/// a temporary name, which is then renamed. A link is followed, a device or pipe is written in
/// place, and "-" is standard output.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws now if `write_file` is sure to fail later, so that no long render is wasted.
void require_writable(const std::filesystem::path& path);

/// Throws an InputError if one of `outputs` is among `inputs`, under whatever name or link.
void require_distinct(std::span<const std::string> outputs, std::span<const std::string> inputs);

}  // namespace spherelab
