#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenes/model/scene.h"
#include "support/image/draw.h"

namespace spherelab {

/// At the right edge, if there is one and the picture shows colours.
void draw_legend(Canvas canvas, const std::optional<Legend>& legend, const Settings& settings);

struct Tick {
  double value;
  std::string label;
};

/// Three to nine round numbers within `range`.
std::vector<Tick> ticks_for(Range range);

}  // namespace spherelab
