#pragma once

#include "backends/registry/registry.h"
#include "backends/session/renderer.h"

namespace spherelab {

inline double samples_in(const Settings& settings) {
  return static_cast<double>(settings.render.pixel_count()) * settings.render.samples;
}

/// About how long `kernel` would take for completed settings, from a thumbnail of it. It is 0, with
/// no trial, for a picture so small that the trial would be a good part of it.
double estimate_ms(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings);

/// Whether `auto` chose this variant, and might do better. It ends up on `cpu` only without a GPU.
inline bool may_specialize(const Variant& asked, const Variant& chosen) {
  return asked.backend == "auto" && chosen.backend != "cpu" && !chosen.options.specialize &&
         !chosen.options.user.is_given();
}

/// The specialised variant to use in its place, if one can run here and all that `renderer` has
/// done and `coming_ms` more would repay compiling it. It is given only once.
std::optional<Variant> take_specialization(const Registry& registry, Renderer& renderer,
                                           double coming_ms);

}  // namespace spherelab
