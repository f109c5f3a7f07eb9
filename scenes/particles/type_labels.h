#pragma once

#include <string_view>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"

namespace spherelab {

/// What a format leads one to expect of a column of labels.
enum class LabelHint {
  kTypes,             ///< Elements only if the user says so.
  kSymbols,           ///< Elements if they are all symbols; numbers are types.
  kSymbolsOrNumbers,  ///< Numbers are atomic numbers too, unless they count 1, 2, 3...
  kAtomicNumbers
};

/// Decides whether the types of `particles` are elements, and if so spells them as symbols.
void interpret_labels(Particles& particles, LabelHint hint, std::string_view file,
                      Reading& reading);

}  // namespace spherelab
