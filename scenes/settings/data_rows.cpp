#include "scenes/settings/rows.h"

namespace spherelab {

std::vector<Setting> data_rows() {
  using namespace codec;
  return {
      row("frame", &DataSettings::frame, unless_default(whole(0, limits::kFrames)),
          "Which frame of a trajectory, from 0"),
  };
}

}  // namespace spherelab
