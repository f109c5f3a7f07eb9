#pragma once

#include <string>
#include <vector>

#include "backends/compile/gpu_code.h"

namespace spherelab {

/// Compiled device code that a linker is given.
struct LinkInput {
  enum class Form { kLtoIr, kFatbin, kObject, kPtx, kCubin };

  std::string name;
  Form form;
  std::string bytes;
  // What it holds for the architecture that is linked for.
  bool has_lto_ir = true;
  bool has_plain_code = false;  ///< PTX or a cubin.
};

/// Tells its form by its contents. Throws a BuildError if it is cut off, which a linker would not
/// notice, or has no relocatable device code for `target`.
LinkInput read_link_input(const std::string& path, const Target& target);

/// Says if `input` was compiled with other arithmetic than `math`, as far as it records that, and
/// if a link that `optimizes` gets no LTO-IR from it.
std::string link_warnings(const LinkInput& input, const FloatOptions& math, bool optimizes);

}  // namespace spherelab
