#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"
#include "support/files/line_reader.h"

namespace spherelab {

/// A LAMMPS data file, checked and parted into what chemfiles reads well, and the rest. chemfiles
/// takes only atoms that count from 1, drops the box's origin and the diameters, mistakes comments
/// for types, and needs quadratic time for bonds.
struct LammpsSections {
  /// A data file of the atoms and their velocities, in the order of their ids.
  std::string atoms;

  std::string style;
  std::vector<double> ids, diameters;  ///< In that order.
  std::vector<Bond> bonds;
  std::optional<Cell> cell;
  std::map<std::string, double> masses;       ///< By type.
  std::map<std::string, std::string> labels;  ///< By type.
};

/// Throws an InputError that gives the line.
LammpsSections read_lammps_sections(LineReader& lines, Reading& reading);

}  // namespace spherelab
