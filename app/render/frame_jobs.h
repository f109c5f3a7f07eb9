#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/render/output_name.h"
#include "app/render/picture_record.h"
#include "app/render/picture_writer.h"
#include "app/render/schedule.h"
#include "backends/session/session.h"

namespace spherelab {

/// What `render_jobs` needs from its caller.
struct JobCallbacks {
  /// Before each picture is rendered. Returns the variant that its PNG is to name.
  std::function<std::string(const Renderer&)> on_ready;
  /// With the fraction of all the pictures that is done. It may throw to end them.
  std::function<void(double)> on_progress;
  std::function<void(const std::string&)> on_note;
};

struct Destination {
  OutputName output;
  Recorder recorder;
  bool leaves_sidecars;
  ImageFormat format = ImageFormat::kPng;
  std::optional<VideoRecipe> video = {};  ///< Then all the pictures go into that.
};

struct JobResults {
  std::vector<WrittenPicture> pictures;
  Tally tally;
  Stages stages;         ///< Summed over the pictures.
  std::string denoiser;  ///< Empty unless they were denoised.
};

/// Reads, renders and writes side by side, and holds a bounded number of frames. The session's
/// scene is from Sequence::begin.
JobResults render_jobs(Session& session, const Variant& variant, Sequence& sequence,
                       const std::vector<FrameJob>& jobs, const Destination& destination,
                       const JobCallbacks& callbacks);

}  // namespace spherelab
