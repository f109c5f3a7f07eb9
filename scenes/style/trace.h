#pragma once

#include <functional>
#include <vector>

#include "scenes/particles/particles.h"
#include "scenes/style/rods.h"

namespace spherelab {

/// The atom that stands for a residue in the backbone: CA, C4' or P, or the bead BB.
struct Guide {
  std::uint32_t particle;
  bool follows;         ///< It is the next after the one before it, with no gap.
  double usual_radius;  ///< Of the tube.
};

/// In the file's order. It needs the column `name`, and uses `residue`, `resid` and `chain`.
std::vector<Guide> guides_of(const Particles& particles);

/// Draws a smooth tube through each run of guides whose joints have a radius.
void add_trace(const Rods& rods, const Particles& particles, const std::vector<Guide>& guides,
               const std::function<Joint(const Guide&)>& joint_of);

}  // namespace spherelab
