#pragma once

#include "scenes/model/captions.h"
#include "support/image/draw.h"

namespace spherelab {

/// Draws the legend, label, axes and scale bar on a picture that has these completed settings.
void annotate(Canvas canvas, const Captions& captions, const Settings& settings);

}  // namespace spherelab
