#pragma once

#include "backends/registry/registry.h"

namespace spherelab {

/// The descriptors under which a worker process finds its socket and its SharedPixels. They are
/// high, so that neither can be the number that the viewer has the other under.
constexpr int kWorkerSocket = 200;
constexpr int kWorkerPixels = 201;

/// Answers the viewer's requests, and ends the process when the viewer goes or something fails.
[[noreturn]] void serve_viewer(const Registry& registry,
                               const std::vector<std::string>& machine_flags);

}  // namespace spherelab
