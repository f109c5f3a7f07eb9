#pragma once

#include "app/worker/protocol.h"
#include "backends/frame.h"

namespace spherelab {

/// Sets a variant's new code against its old, on a few samples of `shot`.
ReloadNews compare_versions(Renderer& old_one, Renderer& new_one, const World& world, Shot shot,
                            const std::function<void(double)>& on_progress);

}  // namespace spherelab
