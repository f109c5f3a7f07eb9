#include "scenes/settings/rows.h"

namespace spherelab {

std::vector<Setting> style_rows() {
  using namespace codec;
  constexpr double kTiny = limits::kSmallestRadius;
  return {
      row("color_by", &Style::color_by, column(),
          "type, chain, x, y, z, radius, index, or any column that info lists"),
      row("color_map", &Style::color_map, choice(kColorMapNames), "For numbers"),
      row("color_range", &Style::color_range, range(),
          "The values at the map's ends (default: the least and the greatest)"),
      row("color_bar", &Style::color_bar, on_or_off(),
          "Draw what the colours mean (default: with --color-by)"),
      row("colors", &Style::colors, by_label("LABEL=#RRGGBB,...", parse_srgb, "#{:06x}"),
          "For types, or the labels of --color-by"),
      row("radius", &Style::radii, by_label("[TYPE=]LENGTH,...", parse_radius),
          "In place of the file's, the element's or the guessed one"),
      row("radius_scale", &Style::radius_scale, number("FACTOR", kTiny), "Multiplies every radius"),
      row("types", &Style::types, by_label("TYPE=NAME,...", parse_name),
          "Names types; elements bring their colours and radii"),
      row("hide", &Style::hidden, list("TYPE,...", /*keeps_blanks=*/false),
          "Leaves out those types, or water"),
      row("slice", &Style::slice, plane(), "Cuts away the particles on that side of a plane"),
      row("slice_at", &Style::slice_at, number("POSITION", -limits::kLargestLength),
          "Where that plane is (default: the middle)"),
      row("cell", &Style::cell, on_or_off(), "Outline the simulation's box"),
  };
}

}  // namespace spherelab
