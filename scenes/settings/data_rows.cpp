#include <cmath>

#include "scenes/select/expression.h"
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

codec::Codec<std::string> center_selection() {
  codec::Codec<std::string> kind = codec::text("EXPRESSION");
  kind.read = [](codec::Key key, const SettingValue& value) {
    return blame(key, [&] { return Expression(to_text(value)).text(); });
  };
  return kind;
}

codec::Codec<Vec3d> cell_counts() {
  const auto read = [](codec::Key key, const SettingValue& value) {
    const auto* const each = std::get_if<double>(&value);
    const Vec3d counts = each != nullptr ? Vec3d{*each, *each, *each} : as_triple(key, value);
    for (const double count : {counts.x, counts.y, counts.z}) checked_whole(key, count, 1, 1000);
    return counts;
  };
  return {"A,B,C", read};
}

}  // namespace

std::vector<Setting> data_rows() {
  using namespace codec;
  return {
      frame_row(),
      row("assembly", &Arrangement::assembly, text("ID"),
          "Builds that biological assembly, such as 1"),
      row("whole", &Arrangement::whole, unless_default(on_or_off()),
          "Mends the molecules that the cell's walls cut"),
      row("center", &Arrangement::center, center_selection(),
          "Moves these particles to the middle of the cell, and wraps"),
      row("wrap", &Arrangement::wrap, unless_default(on_or_off()),
          "Puts particles, or whole molecules, back into the cell"),
      row("replicate", &Arrangement::replicate, cell_counts(),
          "Repeats the cell that many times along each edge"),
  };
}

}  // namespace spherelab
