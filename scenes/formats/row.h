#pragma once

#include <cmath>

#include "scenes/formats/columns.h"
#include "scenes/model/checked.h"
#include "scenes/particles/frame_builder.h"

// From a row of named columns to a particle, whether the row is text or binary. A Row has:
//   bool is_given(Column)      there is such a column, and its cell is not empty
//   bool is_number(Column)
//   bool is_missing(Column)    it is empty, or says NA or the like

//   double number(Column)      or throws an InputError
//   text(Column)
//   spelling(Column)           of a number, if the file has it as text

namespace spherelab {

template <class Row>
float radius_in(Row& row, const Columns& columns) {
  if (!columns.has_size()) return 0;
  const double radius = columns.has(Column::kRadius) ? row.number(Column::kRadius)
                                                     : row.number(Column::kDiameter) / 2;
  return radius == 0 && columns.allows_points() ? 0 : checked_radius(radius);
}

template <class Row>
Vec3 color_in(Row& row, const Columns& columns) {
  if (!row.is_given(Column::kRed) && !row.is_given(Column::kGreen) &&
      !row.is_given(Column::kBlue)) {
    return kNoColor;
  }
  const Vec3d color{row.number(Column::kRed), row.number(Column::kGreen),
                    row.number(Column::kBlue)};
  return columns.srgb_white ? checked_srgb(color, *columns.srgb_white) : checked_color(color);
}

template <class Row>
Material material_in(Row& row) {
  Material material = diffuse();
  if (!row.is_given(Column::kMaterial)) return material;
  material.kind = kMaterialKindNames.parse(lower_case(row.text(Column::kMaterial)));
  // Tables often hold a placeholder, such as 0, where a column does not apply.
  if (material.kind == MaterialKind::kMetal && row.is_given(Column::kFuzz)) {
    material.fuzz = checked_fraction("fuzz", row.number(Column::kFuzz));
  }
  if (material.kind == MaterialKind::kGlass && row.is_given(Column::kIor)) {
    material.ior = checked_ior(row.number(Column::kIor));
  }
  return material;
}

template <class Row>
Vec3d position_in(Row& row, const Columns& columns) {
  return {row.number(Column::kX), row.number(Column::kY),
          columns.has(Column::kZ) ? row.number(Column::kZ) : 0};
}

template <class Row>
void add_cell(Row& row, Column column, PropertyList& property) {
  if (property.has_words()) return property.add_word(row.text(column));
  if (row.is_number(column)) {
    property.add_number(row.number(column), row.spelling(column));
  } else if (row.is_missing(column)) {
    property.add_number(NAN, row.spelling(column));
  } else {
    property.add_word(row.text(column));
  }
}

template <class Row>
void add_particle(Row& row, const Vec3d& center, const Columns& columns, FrameBuilder& frame) {
  frame.add_sphere(center, radius_in(row, columns));
  if (columns.has(Column::kType)) frame.add_type(row.text(Column::kType));
  if (columns.has(Column::kRed) || columns.has(Column::kMaterial)) {
    const Vec3 color = color_in(row, columns);
    frame.add_surface(color, material_in(row));
  }
  for (std::size_t i = 0; i < columns.wanted().size(); ++i)
    add_cell(row, wanted_column(i), frame.property(i));
}

/// Fills in what follows from the columns alone.
inline void describe_columns(const Columns& columns, Particles& particles) {
  particles.has_radii = columns.has_size();
  particles.unit = columns.unit;
  name_properties(particles, columns.wanted());
  particles.column_names = columns.names();
  std::erase(particles.column_names, "");
}

}  // namespace spherelab
