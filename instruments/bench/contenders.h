#pragma once

#include "backends/registry/variant_list.h"

namespace spherelab {

/// Those of `texts`, or else the usual ones, each with every value of the `sweeps`.
std::vector<NamedVariant> variants_to_time(const std::vector<std::string>& texts,
                                           const std::vector<std::string>& sweeps,
                                           const Registry& registry, const NoteSink& note);

/// Where tuning starts: by default nvrtc, which has every option, unless the kernel is compiled.
std::vector<NamedVariant> tuning_starts(const std::vector<std::string>& texts,
                                        const std::vector<std::string>& sweeps,
                                        const Registry& registry, const NoteSink& note);

}  // namespace spherelab
