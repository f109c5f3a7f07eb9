#include "scenes/particles/normalize.h"

#include <utility>

#include "scenes/model/checked.h"
#include "support/input_error.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

void scale_lengths(Particles& particles, double factor) {
  for (Sphere& sphere : particles.spheres) {
    sphere.center = narrow(checked_position("a position", widen(sphere.center) * factor));
    if (particles.has_radii) sphere.radius = checked_radius(sphere.radius * factor);
  }
  particles.rounding *= factor;
  if (!particles.cell) return;
  particles.cell->origin = particles.cell->origin * factor;
  for (Vec3d& edge : particles.cell->edges) edge = edge * factor;
}

void convert_to_angstroms(Particles& particles, std::string_view file, Reading& reading) {
  const bool is_given = reading.options().unit != LengthUnit::kAuto;
  const LengthUnit unit = is_given ? reading.options().unit : particles.unit;
  if (unit != LengthUnit::kBohr && unit != LengthUnit::kNanometre) return;
  const bool needs_element_radii = particles.topology.types_are_elements && !particles.has_radii;
  if (!is_given && unit != LengthUnit::kBohr && !needs_element_radii) return;
  constexpr double kAngstromsInBohr = 0.529177210903;
  blame(file, [&] { scale_lengths(particles, unit == LengthUnit::kBohr ? kAngstromsInBohr : 10); });
  particles.unit = LengthUnit::kAngstrom;
  if (!is_given) {
    reading.notes.add(
        file,
        fmt::format("converted lengths from {} to angstroms; --unit angstrom keeps the numbers",
                    kLengthUnitNames.of(unit)));
  }
}

/// Returns whether any had to change.
bool make_utf8(std::vector<std::string>& texts) {
  bool has_changed = false;
  for (std::string& text : texts) {
    if (is_ascii(text)) continue;
    const std::string given = std::exchange(text, as_utf8(text));
    has_changed = has_changed || given != text;
  }
  return has_changed;
}

}  // namespace

std::optional<LengthUnit> length_unit_called(std::string_view word) {
  const std::string name = lower_case(word);
  const auto is_among = [&](std::initializer_list<std::string_view> names) {
    return has_word(names, name);
  };
  if (is_among({"bohr", "bohrs", "au", "a.u.", "a0", "atomic_unit"})) return LengthUnit::kBohr;
  if (is_among({"nm", "nanometer", "nanometers", "nanometre", "nanometres"}))
    return LengthUnit::kNanometre;
  if (is_among({"ang", "angstrom", "angstroms", "\u00c5"})) return LengthUnit::kAngstrom;
  return std::nullopt;
}

void normalize(Particles& particles, std::string_view file, Reading& reading) {
  convert_to_angstroms(particles, file, reading);
  // Elements' radii are in Å, so with them everything is.
  const bool has_element_radii = particles.topology.types_are_elements && !particles.has_radii;
  if (has_element_radii || reading.options().unit == LengthUnit::kAngstrom)
    particles.unit = LengthUnit::kAngstrom;
  std::vector lists{&particles.topology.types.names, &particles.column_names};
  for (Property& property : particles.properties) lists.push_back(&property.labels.names);
  for (std::vector<std::string>* texts : lists) {
    if (!make_utf8(*texts)) continue;
    reading.notes.add(file,
                      "some text is not UTF-8, so bytes are spelled as in \\xe4; save it as UTF-8, "
                      "or convert it with `iconv -f ENCODING -t UTF-8`");
  }
}

}  // namespace spherelab
