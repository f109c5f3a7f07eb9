#pragma once

#include <string>

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/render/frame_jobs.h"
#include "app/render/resume.h"

namespace spherelab {

/// What `render` has done.
struct Outcome {
  std::string scene, variant, device, output;
  Settings settings;
  std::size_t skipped = 0;
  std::vector<RedonePicture> redone = {};
  JobResults results = {};
  double seconds = 0;
};

/// A note for each reason.
void tell_why(const std::vector<RedonePicture>& redone, const Console& console);

/// As JSON, or as notes.
void report(const Outcome& outcome, const Arguments& arguments, const Console& console);

}  // namespace spherelab
