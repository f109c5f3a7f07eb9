#include "scenes/formats/lammps_box.h"

#include <algorithm>

#include "scenes/particles/cell.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

/// What follows the axis in the name of a position. The best comes first.
constexpr std::array<std::string_view, 4> kPositionStyles{"", "s", "u", "su"};
constexpr std::array<std::string_view, 3> kAxisNames{"x", "y", "z"};

/// Returns which of the axes are in fractions of the box.
std::array<bool, 3> assign_position(Columns& columns) {
  if (columns.assign(Column::kX, {"x"}) && columns.assign(Column::kY, {"y"}) &&
      columns.assign(Column::kZ, {"z"}))
    return {};
  const auto find = [&](std::size_t axis, std::string_view style) {
    return columns.find(std::string(kAxisNames[axis]).append(style));
  };
  // A style for as many axes as can share one. The rest take what there is, and in two dimensions
  // there may be no z.
  std::array<std::string_view, 4> styles = kPositionStyles;
  std::ranges::stable_sort(styles, std::greater(), [&](std::string_view style) {
    return !find(0, style) || !find(1, style) ? 0 : find(2, style) ? 2 : 1;
  });
  std::array<bool, 3> is_scaled{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto* const style =
        std::ranges::find_if(styles, [&](std::string_view s) { return find(axis, s).has_value(); });
    if (style == styles.end() && axis < 2) {
      throw InputError(
          "the dump has no positions; expected the columns x y z, xs ys zs, xu yu zu or xsu ysu "
          "zsu");
    }
    if (style != styles.end()) columns.assign(static_cast<Column>(axis), *find(axis, *style));
    is_scaled[axis] = style == styles.end() ? is_scaled[0] : style->starts_with('s');
  }
  return is_scaled;
}

std::optional<Cell> scale_for(std::array<bool, 3> is_scaled, std::optional<Cell> box) {
  if (std::ranges::count(is_scaled, true) == 0) return std::nullopt;
  if (!box) throw InputError("the positions are scaled, but there is no box");
  constexpr std::array<Vec3d, 3> kAxes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (is_scaled[axis]) continue;
    for (std::size_t edge = 0; edge < 3; ++edge) {
      if (edge != axis &&
          (dot(box->edges[edge], kAxes[axis]) != 0 || dot(box->edges[axis], kAxes[edge]) != 0))
        throw InputError(
            "the box is tilted, and only some positions are scaled; dump x y z or xs ys zs");
    }
    box->edges[axis] = kAxes[axis];
    box->origin = box->origin - kAxes[axis] * dot(box->origin, kAxes[axis]);
  }
  return box;
}

}  // namespace

std::optional<Cell> general_box(const BoxLines& n) {
  return checked_cell(
      {n[0][3], n[1][3], n[2][3]},
      {{{n[0][0], n[0][1], n[0][2]}, {n[1][0], n[1][1], n[1][2]}, {n[2][0], n[2][1], n[2][2]}}});
}

std::optional<Cell> bounded_box(const BoxLines& n) {
  const double xy = n[0][2], xz = n[1][2], yz = n[2][2];
  const Vec3d low{n[0][0] - std::min({0.0, xy, xz, xy + xz}), n[1][0] - std::min(0.0, yz), n[2][0]};
  const Vec3d high{n[0][1] - std::max({0.0, xy, xz, xy + xz}), n[1][1] - std::max(0.0, yz),
                   n[2][1]};
  const Vec3d size = high - low;
  return checked_cell(low, {{{size.x, 0, 0}, {xy, size.y, 0}, {xz, yz, size.z}}});
}

std::optional<Cell> assign_dump_position(Columns& columns, const std::optional<Cell>& box) {
  return scale_for(assign_position(columns), box);
}

}  // namespace spherelab
