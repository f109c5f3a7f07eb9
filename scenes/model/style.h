#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "scenes/model/color_map.h"
#include "scenes/model/vec3d.h"

namespace spherelab {

enum class Representation : std::uint8_t { kSpheres, kBallAndStick, kSticks, kTrace };

/// A look for the particles that an expression selects.
struct StyleRule {
  std::string selection;
  std::optional<Srgb> color;
  std::optional<double> radius, opacity;
  std::optional<Representation> representation;

  bool operator==(const StyleRule&) const = default;
};

/// How the particles of a data file become spheres. What is left empty comes from the data.
struct Style {
  template <class Value>
  using ByLabel = std::map<std::string, Value, std::less<>>;

  ByLabel<std::string> types;
  std::string select;
  std::vector<StyleRule> rules;  ///< Later ones win.
  std::optional<bool> bonds;
  std::string color_by;
  std::optional<ColorMap> color_map;
  std::optional<Range> color_range;
  std::optional<bool> color_bar;
  ByLabel<Srgb> colors;
  ByLabel<double> radii;  ///< The empty label stands for all that are not named.
  std::optional<double> radius_scale;
  std::vector<std::string> hidden;
  std::optional<Vec3d> slice;  ///< Points to the side that is cut away.
  std::optional<double> slice_at;
  std::optional<bool> cell;

  ColorMap map() const { return color_map.value_or(ColorMap::kViridis); }
  bool shows_cell() const { return cell.value_or(false); }

  bool operator==(const Style&) const = default;
};

/// For the first of `labels` that has one.
template <class Value>
std::optional<Value> entry_for(const Style::ByLabel<Value>& values,
                               std::initializer_list<std::string_view> labels) {
  for (const std::string_view label : labels) {
    if (const auto found = values.find(label); found != values.end()) return found->second;
  }
  return std::nullopt;
}

}  // namespace spherelab
