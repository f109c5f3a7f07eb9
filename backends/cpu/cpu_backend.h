#pragma once

#include <memory>

#include "backends/backend.h"

namespace spherelab {

/// The kernel's headers, built by the host compiler and run on the thread pool.
std::unique_ptr<Backend> make_cpu_backend();

}  // namespace spherelab
