#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "scenes/scene.h"

namespace spherelab {

/// Six spheres under Whitted shading, after Scratchapixel's introductory ray tracer.
Scene classic_scene();

/// A room whose walls are spheres of radius 1e5, after Kevin Beason's smallpt.
Scene cornell_scene();

/// 485 spheres of every material, after the cover of Peter Shirley's "Ray Tracing in One Weekend".
Scene weekend_scene();

/// side^3 small spheres, one in each cell of a grid.
Scene cloud_scene(std::uint32_t side);

/// Eric Haines's sphereflake: each sphere carries nine of a third its radius, `level` times over.
Scene flake_scene(std::uint32_t level);

/// As users write them: "classic", "cloud:SIDE", ...
std::span<const std::string_view> builtin_names();

/// The scene for "weekend" or "cloud:100"; nothing if `name` is no built-in's.
std::optional<Scene> make_builtin(std::string_view name);

}  // namespace spherelab
