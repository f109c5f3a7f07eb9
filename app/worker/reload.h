#pragma once

#include "app/worker/protocol.h"
#include "backends/session/frame.h"

namespace spherelab {

/// Sets a variant's new code against its old, on a few samples of `settings`.
ReloadStatus compare_versions(Kernel& old_one, Kernel& new_one, const DeviceScene& device_scene,
                              Settings settings, const std::function<void(double)>& on_progress);

}  // namespace spherelab
