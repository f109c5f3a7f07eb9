#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace spherelab {

/// One of the XDG base folders: the one that `variable` names, or else `in_home`.
inline std::optional<std::filesystem::path> user_folder(const char* variable, const char* in_home) {
  if (const char* named = std::getenv(variable); named != nullptr && *named == '/') return named;
  const char* home = std::getenv("HOME");
  if (home == nullptr || *home != '/') return std::nullopt;
  return std::filesystem::path(home) / in_home;
}

}  // namespace spherelab
