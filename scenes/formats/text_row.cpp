#include "scenes/formats/text_row.h"

#include "scenes/formats/shapes.h"
#include "support/input_error.h"

namespace spherelab {

void TextRow::note_decimal_mark(char separator, std::string_view file, Reading& reading) const {
  if (numbers_.is_in_doubt() && separator == ',') {
    throw InputError(
        "{}: a number such as 1,200 may have a thousands separator or a decimal comma; give "
        "--decimal point for 1200, or --decimal comma for 1.2",
        file);
  }
  if (numbers_.guessed_decimal_comma()) {
    reading.notes.add(file, numbers_.is_in_doubt()
                                ? "read commas as decimal marks, so 1,200 is 1.2; if they group "
                                  "thousands, give --decimal point"
                                : "read commas as decimal marks");
  }
}

void WordRows::read(std::string_view line, FrameBuilder& frame) {
  if (!row.cells().split(line, ' ')) throw InputError("a quote is not closed where its word ends");
  const std::size_t words = row.cells().size();
  const std::size_t wanted = row.columns().size();
  if (words < wanted ||
      (words > wanted && !allows_more_words && !row.cells().all()[wanted].starts_with('#'))) {
    throw InputError("expected a particle with {} columns, not {}", wanted, in_quotes(trim(line)));
  }
  Vec3d center = position_in(row, row.columns());
  if (scale != nullptr) {
    const auto& [a, b, c] = scale->edges;
    center = scale->origin + a * center.x + b * center.y + c * center.z;
  }
  add_particle(row, center, row.columns(), frame);
}

void WordRows::finish(Particles& particles, std::string_view file, Reading& reading) const {
  row.note_decimal_mark(' ', file, reading);
  describe_columns(row.columns(), particles);
  note_shape_columns(particles, file, reading);
  if (particles.has_radii) size_points(particles, file, reading);
}

}  // namespace spherelab
