#pragma once

#include <string>
#include <vector>

#include "backends/registry/registry.h"
#include "support/notes.h"

namespace spherelab {

/// Reads a variant and resolves `auto`, saying what that chose.
NamedVariant choose_variant(const std::string& text, const Registry& registry,
                            const NoteSink& note);

/// Each of `texts` or, if there are none, every backend that is available.
std::vector<NamedVariant> listed_variants(const std::vector<std::string>& texts,
                                          const Registry& registry, const NoteSink& note);

/// If there are macros or include folders, and none of the variants has source for them.
void note_idle_macros(const std::vector<NamedVariant>& variants, const Registry& registry,
                      const NoteSink& note);

}  // namespace spherelab
