#pragma once

#include <cstdint>

#include "backends/device/device.h"

namespace spherelab {

/// Sorts `items` by the low `bits` of their keys, on all threads. `spare` has as much room, and the
/// two may change places.
void radix_sort(KeyedValues& items, KeyedValues& spare, std::uint32_t count, std::uint32_t bits);

}  // namespace spherelab
