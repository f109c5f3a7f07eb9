#pragma once

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"

namespace spherelab {

/// What a word such as "Bohr" or "nanometer" names.
std::optional<LengthUnit> length_unit_called(std::string_view word);

/// Converts lengths to Å if the user gave a unit, if they are in bohr, or if the elements' radii
/// would not fit them. Makes all text UTF-8.
void normalize(Particles& particles, std::string_view file, Reading& reading);

}  // namespace spherelab
