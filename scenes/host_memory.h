#pragma once

#include <cstddef>

namespace spherelab {

/// What the system could give without swapping. Linux grants more and kills the process later, so
/// it is better to ask first.
std::size_t available_host_bytes();

}  // namespace spherelab
