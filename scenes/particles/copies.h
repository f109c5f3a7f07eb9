#pragma once

#include "scenes/particles/particles.h"

namespace spherelab {

/// The column that numbers the copies from 1.
constexpr std::string_view kCopyColumn = "copy";

/// The cell repeated `counts` times along its edges. A listed bond that runs through a wall joins
/// the copies on its two sides. Throws an InputError if there is no cell, or no room.
Particles replicated(const Particles& particles, const std::array<std::size_t, 3>& counts);

/// The assembly of that name, for which the particles must have its chain column. Throws an
/// InputError that lists those that there are.
Particles assembled(const Particles& particles, std::string_view name);

/// Says that the file's first assembly is more than the file's own atoms, if it is.
std::optional<std::string> assembly_note(const Particles& particles);

}  // namespace spherelab
