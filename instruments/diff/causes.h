#pragma once

#include <string>
#include <vector>

#include "backends/session/session.h"

namespace spherelab {

/// A variant and what it drew.
struct Side {
  const Variant& variant;
  const Image& image;
};

/// The differences between two variants, as `differing_options` names them or as "backend", sorted
/// by their effect.
struct Causes {
  std::vector<std::string> found;     ///< Moved alone, each changes the picture's bits.
  std::vector<std::string> harmless;  ///< Each was moved alone and changed nothing.
  std::vector<std::string> untested;  ///< No backend here can move it alone.
};

/// Moves each option in which the two differ, from either side towards the other: an option may
/// matter only in the company of another.
Causes find_causes(Session& session, const Side& reference, const Side& candidate);

}  // namespace spherelab
