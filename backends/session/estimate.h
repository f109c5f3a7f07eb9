#pragma once

#include "backends/registry/registry.h"

namespace spherelab {

/// About how long `kernel` would take for completed settings, from a thumbnail of it. It is 0, with
/// no trial, for a picture so small that the trial would be a good part of it.
double estimate_ms(Kernel& kernel, const DeviceScene& device_scene, const Settings& settings);

/// For `auto`: the specialised variant to use in place of `chosen`, if that can run here and
/// `kernel_ms` of work with `chosen` would repay compiling it.
std::optional<Variant> worthwhile_specialization(const Registry& registry, const Variant& chosen,
                                                 double kernel_ms);

}  // namespace spherelab
