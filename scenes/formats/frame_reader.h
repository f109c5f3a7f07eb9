#pragma once

#include <optional>

#include "scenes/particles/particles.h"
#include "scenes/particles/reading.h"
#include "support/files/line_reader.h"

namespace spherelab {

/// Skipping a frame only finds where it ends.
enum class Pass { kSkip, kParse };

/// The frames of one file, in one format.
class FrameReader {
 public:
  virtual ~FrameReader() = default;

  /// Nothing at the end of the file. What a skipped frame holds is of no use. Throws CutShort, in
  /// either pass, if the file ends within the frame.
  virtual std::optional<Particles> next(Pass pass) = 0;

  /// Between frames. Only the first frame begins at offset 0.
  virtual Bookmark tell() const = 0;
  virtual void seek(Bookmark mark) = 0;

  /// Whether a new reader gets to any frame without going through the others, or holding them.
  virtual bool seeks_directly() const = 0;
};

}  // namespace spherelab
