#pragma once

#include <optional>
#include <string>

#include "scenes/model/scene.h"

namespace spherelab {

/// Counts the frames of a movie that have values beyond its colour range.
class Clipping {
 public:
  void add(const Scene& frame);

  /// Unless there were none.
  std::optional<std::string> note() const;

 private:
  std::size_t frames_ = 0, clipped_ = 0;
  Range shown_{}, reached_{};
};

}  // namespace spherelab
