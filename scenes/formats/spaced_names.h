#pragma once

#include <string>
#include <vector>

#include "scenes/formats/columns.h"
#include "scenes/particles/reading.h"

// Where spaces part a header, a name such as "Particle ID" is two words, and moves those after it.

namespace spherelab {

/// With each usual name of two words made one.
std::vector<std::string> with_phrases_joined(const std::vector<std::string>& words);

/// Of the header at `place`, whose first `row` tells which words belong together. Throws an
/// InputError where that is left in doubt.
Columns columns_of_words(const std::vector<std::string>& words, const std::vector<std::string>& row,
                         std::string_view place, Reading& reading);

}  // namespace spherelab
