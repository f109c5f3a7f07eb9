#pragma once

#include <string_view>
#include <vector>

#include "backends/compile/variant.h"

namespace spherelab {

/// Each variant with each value of `sweep`, such as "block=8x8,16x8" or "define=N=1,2", in place of
/// its own. An empty flag, link or toolkit stands for none. Throws an InputError.
std::vector<NamedVariant> swept(const std::vector<NamedVariant>& variants, std::string_view sweep);

}  // namespace spherelab
