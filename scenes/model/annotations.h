#pragma once

#include <string>

namespace spherelab {

/// What is drawn over an 8-bit picture. Changing these needs no new samples.
struct Annotations {
  bool axes = false;
  bool scale_bar = false;
  std::string label;  ///< With fields such as {time:.1f}.
  std::string legend_title;

  bool operator==(const Annotations&) const = default;
};

}  // namespace spherelab
