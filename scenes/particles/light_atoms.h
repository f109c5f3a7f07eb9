#pragma once

#include <functional>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"

namespace spherelab {

// Only its neighbours tell whether Ca13 is calcium, or a carbon and its place in a molecule.

/// Whether two letters could be a light element and its place. Hardly so for Cl, Se and Si.
bool may_be_light(std::string_view letters);

/// `symbols` are those of the particles' type labels. Of the ones that were guessed, it shortens
/// those whose atoms have a light element's bonds. The first frame with a label decides for it.
void correct_by_bonds(std::vector<std::string>& symbols, const Particles& particles,
                      Reading& reading, const std::function<bool(std::size_t)>& is_guessed);

}  // namespace spherelab
