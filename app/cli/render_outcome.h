#pragma once

#include <string>

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/render/frame_jobs.h"

namespace spherelab {

/// What `render` has done.
struct Outcome {
  std::string scene, variant, device, output;
  Settings settings;
  std::size_t skipped = 0;
  JobResults results;
  double seconds = 0;
};

/// As JSON, or as notes.
void report(const Outcome& outcome, const Arguments& arguments, const Console& console);

}  // namespace spherelab
