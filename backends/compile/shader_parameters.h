#pragma once

#include <optional>
#include <string>
#include <vector>

#include "backends/compile/variant.h"
#include "scenes/model/settings.h"

namespace spherelab {

/// What a shader declares with `point.parameter("gloss", 0.5, 0, 1)`.
struct ShaderParameter {
  std::string name;
  ParameterValue usual;  ///< The default. Its kind is the parameter's.
  double least, most;    ///< Of each number.

  bool operator==(const ShaderParameter&) const = default;
};

/// Those of the shader and the files that it includes, in their order and each name once. Throws
/// an InputError, with file and line, for a declaration that it cannot read.
std::vector<ShaderParameter> declared_parameters(const UserCode& code);

/// Throws an InputError for a parameter that none of the variants' shaders declares, or whose value
/// does not suit one that does. Returns a note if there are settings for a shader, and no shader.
std::optional<std::string> check_shader_settings(const RenderSettings& render,
                                                 const std::vector<NamedVariant>& variants);

}  // namespace spherelab
