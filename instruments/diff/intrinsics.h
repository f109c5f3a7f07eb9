#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "backends/code/ptx.h"

namespace spherelab {

/// The instruction that last wrote each register of a function.
using Definitions = std::map<std::string_view, const PtxInstruction*>;

/// A call of the maths library that --use_fast_math turned into approximate instructions.
struct ExactCall {
  std::string_view function;  ///< Such as "powf".
  std::string_view x, y = {};
  bool negates_x = false, negates_result = false;
  const PtxInstruction* logarithm = nullptr;  ///< The lg2 that it was made from, if any.

  /// PTX that leaves its value in `result`.
  std::string ptx(std::string_view guard, std::string_view result) const;
};

/// The call whose value is that of `instruction` or, for an fma, that of its product.
std::optional<ExactCall> call_behind(const PtxInstruction& instruction,
                                     const Definitions& definitions);

/// CUDA source that defines the functions which those calls name.
std::string exact_functions_source();

/// Its PTX, made fit to go before the functions of another module.
std::string as_part_of_a_module(std::string_view ptx);

}  // namespace spherelab
