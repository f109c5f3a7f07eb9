#include "scenes/style/cell_outline.h"

#include "scenes/model/checked.h"

namespace spherelab {

void add_outline(Scene& scene, const Cell& cell) {
  // About three pixels wide in a framed picture of 1080 rows, and visible on white and on black.
  constexpr double kRadiiToSize = 1300;
  const Surface rod{kernel::splat(0.12f), scene.add_material(diffuse())};
  const double radius =
      (length(cell.edges[0]) + length(cell.edges[1]) + length(cell.edges[2])) / kRadiiToSize;
  if (radius == 0) return;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Vec3d edge = cell.edges[axis];
    const Vec3d second = cell.edges[(axis + 1) % 3];
    const Vec3d third = cell.edges[(axis + 2) % 3];

    for (const Vec3d offset : {Vec3d{}, second, third, second + third}) {
      const auto corner = [&](Vec3d along) {
        return narrow(checked_position("the cell", cell.origin + offset + along));
      };
      scene.add_capsule({corner({}), corner(edge), checked_radius(radius)}, rod);
      ++scene.outline_capsules;
    }
  }
}

}  // namespace spherelab
