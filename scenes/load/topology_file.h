#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scenes/particles/particles.h"

// A trajectory's names, types and bonds from another file.

namespace spherelab {

/// Removes and returns the one of `files` that is the topology of the others, as a.gro is of a.xtc,
/// or a.psf of a.pdb. Empty if they are all of a kind. Their names alone tell.
std::string take_topology(std::vector<std::filesystem::path>& files);

/// The column by which the particles of two files are matched, where they have it. A LAMMPS dump
/// lists them in any order.
inline constexpr const char* kIdColumn = "id";

/// Sorts by the last Property that is called kIdColumn, if there is one, and removes that.
void sort_by_id(Particles& particles);

/// Both have as many particles. What changes as they move stays the frame's own.
void apply_topology(const Particles& topology, Particles& frame);

}  // namespace spherelab
