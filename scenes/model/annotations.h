#pragma once

#include <optional>
#include <string>

namespace spherelab {

/// What is drawn over an 8-bit picture. Changing these needs no new samples.
struct Annotations {
  bool axes = false;
  bool scale_bar = false;
  std::string scale_unit;          ///< The name of the scene's unit of length.
  std::string label;               ///< With fields such as {time:.1f}.
  std::optional<double> timestep;  ///< The time from one step to the next.
  std::string legend_title;

  bool operator==(const Annotations&) const = default;
};

}  // namespace spherelab
