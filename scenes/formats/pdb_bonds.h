#pragma once

#include <span>
#include <string_view>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"
#include "support/files/line_reader.h"

namespace spherelab {

bool is_conect(std::string_view line);

void add_conect(std::string_view line, SerialPairs& pairs);

/// The file's first run of CONECT records, which mostly follows its last model. It leaves `lines`
/// where they were.
SerialPairs first_conects(LineReader& lines);

/// `serials` has one for each atom. A pair that names no atom, or several, is left out.
void set_conect_bonds(Topology& topology, const SerialPairs& pairs,
                      std::span<const double> serials);

}  // namespace spherelab
