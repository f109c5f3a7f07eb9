#pragma once

#include <span>
#include <vector>

#include "scenes/particles/periodic_box.h"

namespace spherelab {

/// The particles that hang together, through the walls of a periodic cell too.
class Molecules {
 public:
  /// Each particle is one of its own, unless `links` join it to others. There must be a cell.
  Molecules(const Particles& particles, std::span<const Bond> links);

  /// The particles in a network that joins its own image, as a crystal does. They have no whole
  /// form, and count as one molecule each.
  std::size_t endless() const { return endless_; }

  /// Brings each one's parts together, where most of them are.
  void mend(Particles& particles) const;

  /// Moves each by whole edges, so that its centre is in the cell.
  void wrap(Particles& particles) const;

 private:
  /// The mean of `value(i)` over each molecule's particles.
  template <class Value>
  std::vector<Vec3d> means(const Value& value) const;

  PeriodicBox box_;
  std::vector<std::uint32_t> roots_;  ///< For each particle, the first of its molecule.
  std::vector<Vec3> walls_;           ///< The whole edges that it lies away from where that has it.
  std::size_t endless_ = 0;
};

/// The middle of some particles in a periodic cell, even if they lie across its walls.
Vec3d periodic_center(const Particles& particles, std::span<const std::uint32_t> members);

}  // namespace spherelab
