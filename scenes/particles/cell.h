#pragma once

#include <optional>

#include "scenes/particles/particles.h"

namespace spherelab {

/// Nothing if all of `edges` are zero, as programs write for no box. Throws an InputError if a
/// number is out of range.
std::optional<Cell> checked_cell(Vec3d origin, const std::array<Vec3d, 3>& edges);

/// A crystal's cell, with a along x and b in the xy plane. Nothing for the 1 Å cube that stands for
/// no crystal, or if no cell has these measures.
std::optional<Cell> crystal_cell(Vec3d lengths, Vec3d degrees);

/// `cell`, turned and shifted as a crystal's transform to fractional coordinates has it. It stays
/// if that transform is the usual one, or is for a cell of another shape.
std::optional<Cell> placed_cell(const std::optional<Cell>& cell, const Transform& to_fractions);

}  // namespace spherelab
