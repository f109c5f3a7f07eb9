#pragma once

#include <optional>
#include <string>

#include "app/cli/arguments.h"
#include "app/cli/console.h"
#include "app/render/output_name.h"
#include "app/render/schedule.h"
#include "app/render/video_file.h"
#include "backends/machine.h"
#include "support/image/image_file.h"

namespace spherelab {

/// What `render`'s flags ask for, checked before any file is read.
struct Order {
  explicit Order(const Arguments& arguments);

  bool is_sequence() const { return frames || pacing.turn || pacing.pictures || video; }

  /// Which pictures it comes to. Throws an InputError if they cannot go to the output.
  Schedule schedule_for(Sequence& sequence, const Console& console) const;

  std::optional<FrameSlice> frames;
  bool names_a_frame;
  Pacing pacing;
  Shard shard;
  MachineOptions machine;
  std::string backend;
  OutputName output{""};
  ImageFormat format = ImageFormat::kPng;  ///< A video is annotated and tone mapped as a PNG is.
  std::optional<VideoRecipe> video;

 private:
  void choose_output(const Arguments& arguments);
  Pacing pacing_for(Sequence& sequence, bool is_one_frame) const;
};

}  // namespace spherelab
