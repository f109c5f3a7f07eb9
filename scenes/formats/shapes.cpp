#include "scenes/formats/shapes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace spherelab {

void note_shapes(std::string_view sign, std::string_view file, Reading& reading) {
  reading.notes.add(
      file,
      fmt::format("the picture leaves out the particles' shapes ({}), and draws spheres", sign));
}

void note_shape_columns(const Particles& particles, std::string_view file, Reading& reading) {
  constexpr auto kStarts = std::to_array<std::string_view>(
      {"shape", "quat", "aspherical", "blockiness", "superquadric"});
  for (const std::string& column : particles.column_names) {
    // A LAMMPS compute's columns begin with c_.
    const std::string name = lower_case(column).substr(column.starts_with("c_") ? 2 : 0);
    if (std::ranges::any_of(kStarts,
                            [&](std::string_view start) { return name.starts_with(start); }))
      return note_shapes("the column " + in_quotes(column), file, reading);
  }
}

void size_points(Particles& particles, std::string_view file, Reading& reading) {
  float smallest = INFINITY;
  bool has_points = false;
  for (const Sphere& sphere : particles.spheres) {
    has_points = has_points || sphere.radius == 0;
    if (sphere.radius != 0) smallest = std::min(smallest, std::abs(sphere.radius));
  }
  if (!has_points) return;
  particles.has_radii = std::isfinite(smallest);
  if (!particles.has_radii) return;
  for (Sphere& sphere : particles.spheres) {
    if (sphere.radius == 0) sphere.radius = smallest;
  }
  reading.notes.add(file, "gave particles of size 0 the smallest radius among the others");
}

}  // namespace spherelab
