#pragma once

#include <string_view>

namespace spherelab {

/// Throws an InputError that names the format and a way out, if a file's first bytes or its
/// extension (in lower case, with the dot) show one that is not read here.
void refuse_foreign_format(std::string_view file, std::string_view head,
                           std::string_view extension);

}  // namespace spherelab
