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

/// For `auto`: the specialised variant to use in place of `chosen`, if that can run here and
/// `kernel_ms` of work with `chosen` would repay compiling it.
std::optional<Variant> worthwhile_specialization(const Registry& registry, const Variant& chosen,
                                                 double kernel_ms);

/// Whether `auto` chose this variant, and might do better. It ends up on `cpu` only without a GPU.
inline bool may_specialize(const Variant& asked, const Variant& chosen) {
  return asked.backend == "auto" && chosen.backend != "cpu" && !chosen.options.specialize &&
         !chosen.options.user.is_given();
}

/// That variant for all that `renderer` has done and `coming_ms` more. It is given only once.
std::optional<Variant> take_specialization(const Registry& registry, Renderer& renderer,
                                           double coming_ms);

}  // namespace spherelab
