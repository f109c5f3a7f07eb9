#pragma once

#include "backends/compile/variant.h"
#include "scenes/load/sequence.h"
#include "scenes/model/captions.h"
#include "support/image/image_file.h"

namespace spherelab {

/// What the camera and the colour range of a sequence suit.
struct SuitedSpan {
  Span span;
  bool was_to_the_end;  ///< Of the trajectory, which may have grown since.

  bool operator==(const SuitedSpan&) const = default;
};

/// The macros, flags and toolkit of a variant, as its text gives them.
std::string compiler_options(const KernelOptions& options);

/// Of the spheres, the capsules and their looks.
std::string digest_of(const Scene& scene);

/// Says all that a picture's pixels follow from, so that --resume can tell whether it still holds.
/// Which backend ran, and how, is no part of that.
class Recorder {
 public:
  Recorder(const KernelOptions& options, std::optional<SuitedSpan> span, ImageFormat format,
           const RenderSettings& render = {});

  /// `own` are the scene's own settings, and `spheres` is from `digest_of`.
  Metadata record(const Settings& settings, const Settings& own, const Captions& captions,
                  const std::string& spheres) const;

 private:
  Metadata shared_;
  ImageFormat format_;
};

/// Those of `settings` that show in a file of this format.
Settings as_shown_in(ImageFormat format, Settings settings);

std::optional<SuitedSpan> span_in(const Metadata& record);

/// PPM and PFM have no room for a record, so theirs is a hidden file beside them.
constexpr bool needs_sidecar(ImageFormat format) {
  return format == ImageFormat::kPpm || format == ImageFormat::kPfm;
}
void write_sidecar(const std::filesystem::path& picture, const Metadata& record);

/// Empty if there is none. Throws an InputError unless the picture is whole.
Metadata read_record(const std::filesystem::path& picture);

}  // namespace spherelab
