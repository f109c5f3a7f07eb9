#pragma once

#include <string>
#include <vector>

#include "scenes/select/program.h"

// Expressions on the particles of a frame. Both functions throw an InputError that marks the place,
// and add to `notes` the words that match nothing.

namespace spherelab {

/// The particles for which a condition holds.
Mask selected_by(const Expression& condition, const ColumnSet& columns,
                 std::vector<std::string>& notes);

struct Evaluated {
  std::vector<double> numbers;
  bool are_truths = false;  ///< Then each is 1 or 0.
};

Evaluated evaluate(const Expression& expression, const ColumnSet& columns,
                   std::vector<std::string>& notes);

}  // namespace spherelab
