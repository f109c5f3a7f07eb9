#pragma once

#include <string_view>

#include "scenes/model/scene.h"

namespace spherelab {

/// What a title or a comment says of its frame, as in "t= 10.0 step= 5000", "Time=2.5" or
/// "Timestep: 100". `usual_unit` is that of a time which is not followed by one.
Moment moment_in(std::string_view text, std::string_view usual_unit);

/// A count of steps: a whole number, and not a negative one.
std::optional<std::int64_t> to_step(std::string_view text);

}  // namespace spherelab
