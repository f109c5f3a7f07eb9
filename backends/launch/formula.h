#pragma once

#include <functional>
#include <set>
#include <vector>

#include "backends/launch/variables.h"

namespace spherelab {

/// Arithmetic on numbers and vectors, such as `eye + 2 * forward` or `ceil(width / 16)`, in double
/// precision.
struct Formula {
  std::function<Triple(const FormulaScope&)> value;
  bool is_vector = false;
};

using Variables = std::set<const Variable*>;

/// Reads formulas between commas, and adds those that they name to `used`. Throws an InputError.
std::vector<Formula> parse_formulas(std::string_view text, Variables& used);

}  // namespace spherelab
