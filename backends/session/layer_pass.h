#pragma once

#include "backends/kernel.h"
#include "backends/session/device_scene.h"
#include "support/image/layers.h"

// Facts about what the camera sees. They are traced by a step, and so have the same bits on every
// device, whichever kernel renders the light. `heartbeat` is called after each launch.

namespace spherelab {

/// The layers that completed `settings` ask for.
ImageLayers trace_layers(Device& device, const DeviceScene& device_scene, const Settings& settings,
                         const Heartbeat& heartbeat);

/// The normal and the albedo that a denoiser wants: those of what shows in mirrors and glass.
ImageLayers trace_guides(Device& device, const DeviceScene& device_scene, const Settings& settings,
                         const Heartbeat& heartbeat);

}  // namespace spherelab
