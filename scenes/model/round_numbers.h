#pragma once

#include <string>
#include <vector>

#include "scenes/model/color_map.h"

// The numbers on a colour bar and a scale bar.

namespace spherelab {

struct Tick {
  double value;
  std::string label;
};

/// Three to nine round numbers within `range`.
std::vector<Tick> ticks_for(Range range);

/// Both ends, and those of `ticks_for` that are at least `gap` of the range away from them.
std::vector<Tick> ticks_with_ends(Range range, double gap);

/// The greatest 1, 2 or 5 times a power of ten that is at most `most`. With no `unit`, a length in
/// Å is named in Å, nm or µm. A short one in "m" gets a prefix.
Tick round_length(double most, const std::string& unit, bool is_in_angstroms);

}  // namespace spherelab
