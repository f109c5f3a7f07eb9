#pragma once

#include <string>

#include "backends/compile/variant.h"

namespace spherelab {

/// The text that goes before a shader's own, and gives it `trace` and the maths of GLSL. It leaves
/// out any name that the shader's files use for a type or a variable of their own.
std::string shader_prelude(const UserCode& code);

}  // namespace spherelab
