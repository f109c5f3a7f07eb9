#pragma once

#include <functional>

#include "app/render/output_name.h"
#include "app/render/picture_record.h"
#include "app/render/schedule.h"

namespace spherelab {

// What --resume keeps of an earlier run.

struct Beginning {
  Scene scene;
  SuitedSpan suited;
};

/// Sequence::begin, but for the span of the pictures that are there, if that still gives their
/// settings. So the camera of a movie stays while its trajectory grows. A trial of its first frames
/// does not set it.
Beginning begin_as_before(Sequence& sequence, const Schedule& schedule, const OutputName& output,
                          Framing framing);

struct RedonePicture {
  std::string output, reason;
};

/// The run that is about to begin.
struct PresentRun {
  Sequence& sequence;
  const Scene& scene;  ///< From Sequence::begin.
  const KernelOptions& options;
  const Recorder& recorder;
  const OutputName& output;
};

/// Removes the jobs whose pictures are finished, for which it reads their frames. Returns the
/// pictures that are there but will not do.
std::vector<RedonePicture> drop_finished(std::vector<FrameJob>& jobs, const PresentRun& run,
                                         const std::function<void(const std::string&)>& on_note);

}  // namespace spherelab
