#include <cmath>

#include "scenes/settings/rows.h"

namespace spherelab {
namespace {

Setting frame_row() {
  Setting setting = codec::row("frame", &DataSettings::frame,
                               codec::unless_default(codec::whole(0, limits::kFrames)),
                               "Which frame of a trajectory, from 0; -1 is the last");
  setting.set = [set = setting.set](Settings& all, codec::Key name, const SettingValue& value) {
    const double frame = as_number(name, value);
    set(all, name, std::abs(frame));
    all.data.counts_from_end = frame < 0;
  };
  setting.get = [get = setting.get](const Settings& all) {
    return all.data.counts_from_end ? codec::MaybeValue(-1.0 * all.data.frame) : get(all);
  };
  return setting;
}

}  // namespace

std::vector<Setting> data_rows() { return {frame_row()}; }

}  // namespace spherelab
