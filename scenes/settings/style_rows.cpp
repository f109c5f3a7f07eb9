#include "scenes/select/expression.h"
#include "scenes/settings/rows.h"
#include "scenes/settings/rule_text.h"

namespace spherelab {
namespace {

codec::Codec<std::string> selection() {
  codec::Codec<std::string> kind = codec::text("EXPRESSION");
  kind.read = [](codec::Key key, const SettingValue& value) {
    return blame(key, [&] { return Expression(to_text(value)).text(); });
  };
  kind.off = std::string("all");
  return kind;
}

/// Only a file can tell whether it is an expression, or a column with an odd name such as "none".
codec::Codec<std::string> color_source() {
  codec::Codec<std::string> kind = codec::text("EXPRESSION");
  kind.off = std::string(",");
  return kind;
}

/// Each value joins those that are there, so a flag adds to a scene file's rules.
Setting rules_row() {
  const auto write = [](const std::vector<StyleRule>& rules) {
    return codec::unless_empty(text_of_rules(rules));
  };
  Setting setting = codec::row(
      "style", &Style::rules, codec::Codec<std::vector<StyleRule>>{"RULE", {}, write, true},
      "Such as 'ligand: color=teal radius=1 opacity=0.2 as=sticks'; as= also takes spheres, "
      "ball-and-stick and trace. May be repeated");
  setting.set = [](Settings& all, codec::Key name, const SettingValue& value) {
    blame(name, [&] { add_rules(to_text(value), all.data.style.rules); });
  };
  setting.accumulates = true;
  setting.separator = kRuleSeparator;
  return setting;
}

}  // namespace

std::vector<Setting> style_rows() {
  using namespace codec;
  constexpr double kTiny = limits::kSmallestRadius;
  return {
      row("select", &Style::select, selection(),
          "Keeps only these particles, such as 'chain == A and not water' or 'c_pe > -3.4'"),
      rules_row(),
      row("bonds", &Style::bonds, on_or_off(),
          "Ball and stick, with the file's bonds or else by distance"),
      row("color_by", &Style::color_by, color_source(),
          "type, chain, x, y, z, speed, any column that info lists, or arithmetic on them"),
      row("color_map", &Style::color_map, choice(kColorMapNames), "For numbers"),
      row("color_range", &Style::color_range, range(),
          "The values at the map's ends (default: the least and the greatest)"),
      row("color_bar", &Style::color_bar, on_or_off(),
          "Draw what the colours mean (default: with --color-by)"),
      row("colors", &Style::colors, by_label("LABEL=COLOUR,...", parse_srgb, "#{:06x}"),
          "For types, or the labels of --color-by"),
      row("radius", &Style::radii, by_label("[LABEL=]LENGTH,...", parse_radius),
          "In place of the file's, the element's or the guessed one"),
      row("radius_scale", &Style::radius_scale, number("FACTOR", kTiny), "Multiplies every radius"),
      row("types", &Style::types, by_label("TYPE=NAME,...", parse_name),
          "Names types; elements bring their colours and radii"),
      row("hide", &Style::hidden, list("LABEL,...", /*keeps_blanks=*/false),
          "Leaves out those types, those labels of --color-by, or water"),
      row("slice", &Style::slice, plane(), "Cuts away the particles on that side of a plane"),
      row("slice_at", &Style::slice_at, number("POSITION", -limits::kLargestLength),
          "Where that plane is (default: the middle)"),
      row("cell", &Style::cell, on_or_off(), "Outline the simulation's box"),
  };
}

}  // namespace spherelab
