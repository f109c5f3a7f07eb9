#include "scenes/formats/columns.h"

#include <algorithm>
#include <utility>

#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/utf8.h"

namespace spherelab {

Columns::Columns(std::vector<std::string> names) : names_(std::move(names)) {
  if (size() > limits::kColumns) {
    throw InputError("there are more than {} columns", limits::kColumns);
  }
  indices_.fill(kAbsent);
}

std::optional<std::size_t> Columns::find(std::string_view name) const {
  const bool may_be_spelled = name.find('\\') != std::string_view::npos;
  for (std::size_t i = 0; i < size(); ++i) {
    if (names_[i].size() != name.size() && !may_be_spelled) continue;
    if (lower_case(may_be_spelled ? as_utf8(names_[i]) : names_[i]) == lower_case(name)) return i;
  }
  return std::nullopt;
}

bool Columns::assign(Column column, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) {
    if (const auto found = find(name)) {
      assign(column, *found);
      return true;
    }
  }
  return false;
}

void Columns::assign_size_and_color() {
  allows_points_ = true;
  if (!assign(Column::kRadius, {"radius", "radii"})) assign(Column::kDiameter, {"diameter"});
  const bool has_color = assign(Column::kRed, {"red", "colorr", "color.r"}) &&
                         assign(Column::kGreen, {"green", "colorg", "color.g"}) &&
                         assign(Column::kBlue, {"blue", "colorb", "color.b"});
  if (has_color) return;
  assign(Column::kRed, kAbsent);
  assign(Column::kGreen, kAbsent);
}

std::optional<std::size_t> Columns::find_meant(std::string_view name) const {
  if (name.empty()) return std::nullopt;
  if (const auto found = find(name)) return found;
  const std::string lower = lower_case(name);
  const auto is_meant = [&](const std::string& own) {
    return lower_case(as_utf8(without_unit(own))) == lower;
  };
  if (std::ranges::count_if(names_, is_meant) == 1)
    return static_cast<std::size_t>(std::ranges::find_if(names_, is_meant) - names_.begin());
  if (lower != "vx" && lower != "vy" && lower != "vz") return std::nullopt;
  for (const std::string_view vector : {"velo", "vel", "velocity", "velocities"}) {
    if (const auto found = find(fmt::format("{}.{}", vector, lower[1]))) return found;
  }
  return std::nullopt;
}

void Columns::ask_for(const std::vector<std::string>& names) {
  wanted_.clear();
  for (const std::string& name : names) {
    if (const auto found = find_meant(name)) wanted_.push_back({name, *found});
  }
}

bool Columns::has_meaning(std::size_t index) const {
  return std::ranges::find(indices_, index) != indices_.end() ||
         std::ranges::find(wanted_, index, &Wanted::index) != wanted_.end();
}

std::string_view Columns::title(Column column) const {
  return column >= Column::kWanted ? names_[index(column)] : kColumnNames.of(column);
}

std::string_view without_unit(std::string_view name) {
  return trim(name.substr(0, name.find_first_of("([*")));
}

}  // namespace spherelab
