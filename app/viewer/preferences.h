#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "app/worker/protocol.h"

namespace spherelab {

/// What the viewer remembers from one run to the next.
struct Preferences {
  std::uint32_t width = 1440, height = 900;  ///< Of the window, before the screen's scale.
  Look look;
  float resolution = 1;

  bool operator==(const Preferences&) const = default;
};

/// viewer.json, in spherelab's configuration folder.
std::optional<std::filesystem::path> preferences_path();

/// The defaults, if the file is missing or damaged: nothing in it is the user's work.
Preferences read_preferences(const std::filesystem::path& path);

void write_preferences(const std::filesystem::path& path, const Preferences& preferences);

}  // namespace spherelab
