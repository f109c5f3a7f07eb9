#include "scenes/formats/text_row.h"

#include "scenes/input_error.h"

namespace spherelab {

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

}  // namespace spherelab
