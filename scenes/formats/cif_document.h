#pragma once

#include <gemmi/cifdoc.hpp>
#include <string>

namespace spherelab {

/// Parses CIF syntax, or throws an InputError that names `file` and the line. gemmi's parser is
/// slow to compile, so it has this file to itself.
gemmi::cif::Document parse_cif(const std::string& text, const std::string& file);

}  // namespace spherelab
