#pragma once

#include <optional>
#include <string>
#include <string_view>

// A module has either the one entry point that renders any picture, or one for each of its
// pipelines.

namespace spherelab {

constexpr std::string_view kGeneralEntry = "spherelab_render";

/// Such as "spherelab_render_path_grid", or without a pipeline, the general one.
std::string entry_point(const std::optional<std::string>& pipeline);

/// PTX that NVIDIA's compiler wrote, without the entry points other than `name`. The driver would
/// compile them all.
std::string with_only_entry(std::string_view ptx, std::string_view name);

}  // namespace spherelab
