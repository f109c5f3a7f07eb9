#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "scenes/model/scene.h"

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

/// side^3 equal spheres that touch, packed as densely as spheres can be.
Scene packing_scene(std::uint32_t side);

/// side^3 spheres so large that a point lies in about 70 of them.
Scene overlap_scene(std::uint32_t side);

/// side^3 spheres of every size, from a tenth of the scene down.
Scene radii_scene(std::uint32_t side);

/// A round cluster of side^3 spheres, but for one that lies very far away.
Scene outlier_scene(std::uint32_t side);

/// A drop of liquid in its thin vapour. This and the five below also have side^3 spheres.
Scene dew_scene(std::uint32_t side);

/// A crystal slab with a crater, whose atoms have flown far.
Scene impact_scene(std::uint32_t side);

/// A hollow ball of two layers of lipids, with a pore.
Scene membrane_scene(std::uint32_t side);

/// Chains of beads in solution: dense globules and open coils.
Scene coils_scene(std::uint32_t side);

/// Four clusters with crowded cores and halos that have no edge.
Scene stars_scene(std::uint32_t side);

/// Rippled sand, with 64 stones of up to a third of `side` across.
Scene riverbed_scene(std::uint32_t side);

/// What the scenes of side^3 spheres share: ambient occlusion, and the origin seen from `eye`.
Settings crowd_settings(Vec3d eye);

/// As users write them: "classic", "cloud:SIDE", ...
std::vector<std::string_view> builtin_names();

/// The scene for "weekend" or "cloud:100"; nothing if `name` is no built-in's.
std::optional<Scene> make_builtin(std::string_view name);

}  // namespace spherelab
