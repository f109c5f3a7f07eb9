#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/render/output_name.h"
#include "app/render/picture_writer.h"
#include "app/render/schedule.h"
#include "backends/kernel.h"
#include "backends/session/batch.h"

namespace spherelab {

/// What `render_jobs` needs from its caller.
struct JobCallbacks {
  std::shared_ptr<Device> device;

  /// For the first picture, and for any that the last kernel does not suit.
  std::function<std::unique_ptr<Kernel>(const DeviceScene&, const Settings&)> prepare;

  /// The variant that PNGs name. It is asked for after the first `prepare`.
  std::function<std::string()> credit;

  /// With the fraction of all the pictures that is done. It may throw to end them.
  std::function<void(double)> on_progress;
  std::function<void(const std::string&)> on_note;
  std::string macros;
};

struct JobResults {
  std::vector<WrittenPicture> pictures;
  Tally tally;
  Stages stages;  ///< Summed over the pictures.
};

/// The settings of `job`, from those that Sequence::begin gave.
Settings settings_of(const FrameJob& job, Settings settings);

/// Reads, renders and writes side by side, and holds a bounded number of frames. `scene` is from
/// Sequence::begin.
JobResults render_jobs(Sequence& sequence, Scene scene, const std::vector<FrameJob>& jobs,
                       const OutputName& output, const JobCallbacks& callbacks);

}  // namespace spherelab
