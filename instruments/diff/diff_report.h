#pragma once

#include <string>

#include "instruments/diff/diff.h"

namespace spherelab {

std::string diff_as_text(const Diff& diff);
std::string diff_as_json(const Diff& diff);

/// Where the two sides of one pixel part, under their names.
std::string replay_as_text(const Replay& replay, const std::string& reference,
                           const std::string& candidate);

}  // namespace spherelab
