#pragma once

#include <string>

#include "app/image/png.h"
#include "scenes/shot/shot.h"

namespace spherelab {

/// What a PNG records of how it was made. Nothing in it depends on when or where.
Metadata provenance(const std::string& scene, const std::string& variant, const Shot& shot,
                    const std::string& hash);

}  // namespace spherelab
