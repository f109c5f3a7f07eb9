#include "scenes/model/label.h"
#include "scenes/settings/rows.h"

namespace spherelab {
namespace {

/// Text for a picture, where "none" is a word like any other.
codec::Codec<std::string> caption(bool has_fields = false) {
  codec::Codec<std::string> kind = codec::text("TEXT");
  kind.off = std::string(" ");
  kind.read = [has_fields](codec::Key key, const SettingValue& value) {
    constexpr std::size_t kMostBytes = 1000;
    std::string text = to_text(value);
    if (text.size() > kMostBytes) throw InputError("{} is longer than {} bytes", key, kMostBytes);
    std::erase(text, '\r');
    std::ranges::replace(text, '\t', ' ');
    if (has_fields) blame(key, [&] { return Label(text); });
    return text;
  };
  return kind;
}

}  // namespace

std::vector<Setting> annotation_rows() {
  using namespace codec;
  return {
      row("axes", &Annotations::axes, unless_default(on_or_off()), "Show where x, y and z point"),
      row("scale_bar", &Annotations::scale_bar, unless_default(on_or_off()),
          "Show a round length, true at the depth of the target"),
      row("scale_unit", &Annotations::scale_unit, caption(),
          "What the scale bar calls the scene's unit of length, such as mm"),
      row("label", &Annotations::label, caption(/*has_fields=*/true),
          "Text that may hold {time}, {step} and {frame}, as in 't = {time:.1f} ps'"),
      row("timestep", &Annotations::timestep, number("TIME", 1e-30, 1e30),
          "The time of one step, for the label's {time}"),
      row("legend_title", &Annotations::legend_title, caption(), "In place of the column's name"),
  };
}

}  // namespace spherelab
