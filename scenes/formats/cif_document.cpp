#include "scenes/formats/cif_document.h"

#include <gemmi/cif.hpp>
#include <stdexcept>

#include "scenes/input_error.h"

namespace spherelab {

gemmi::cif::Document parse_cif(const std::string& text, const std::string& file) {
  try {
    return gemmi::cif::read_memory(text.data(), text.size(), file.c_str());
  } catch (const std::runtime_error& error) {
    throw InputError("{}", error.what());
  }
}

}  // namespace spherelab
