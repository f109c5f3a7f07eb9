#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenes/style/coloring.h"
#include "scenes/style/looks.h"
#include "scenes/style/trace.h"

namespace spherelab {

/// Turns one frame of particles into spheres and capsules. It keeps references to its arguments.
class ParticleMapper {
 public:
  ParticleMapper(const Particles& particles, const Style& style, const StyleDefaults& defaults);
  ParticleMapper(const ParticleMapper&) = delete;
  ParticleMapper& operator=(const ParticleMapper&) = delete;

  const ColumnSet& columns() const { return columns_; }

  Census census() const;
  bool uses_scale(const Census& census) const { return coloring_.uses_scale(census); }

  /// Of the numbers that colour the particles that are shown, if it is numbers that do.
  std::optional<Range> value_range() const;

  /// Adds the primitives, the counts and the legend, once. Numbers are coloured over the style's
  /// range, and `census` decides the swatches.
  void add_to(Scene& scene, const Census& census, Owners* owners = nullptr);

  Choices choices(const Census& census) const;

  /// Of guesses, and of settings that have no effect. They come after `add_to`.
  std::vector<std::string> notes(const Census& census) const;

 private:
  Mask matches(std::string_view flag, const std::string& condition);
  Mask of_type(std::string_view word) const;
  bool means_word(std::string_view flag, const std::string& label);
  void apply_rules();
  void hide();
  void hide_if(const Mask& mask);
  double slice_sense() const;

  bool is_shown(std::size_t i) const { return shown_.empty() || shown_[i] != 0; }
  bool has_sphere(std::size_t i) const {
    return is_shown(i) && looks_.of(i).representation != Representation::kTrace;
  }
  Mask drawn() const;

  float scaled(double radius) const;
  double sphere_radius(std::size_t i) const;
  double stick_radius(std::size_t i) const;
  Surface surface_of(std::size_t i) const;

  void add_materials(Scene& scene);
  void add_spheres(Scene& scene) const;
  void add_bonds(const Rods& rods);
  void add_tubes(const Rods& rods);
  void count_types(Scene& scene) const;
  Legend legend(const Census& census) const;

  void note_idle_labels(std::vector<std::string>& notes) const;
  void note_guesses(std::vector<std::string>& notes, const Census& census) const;

  const Particles& particles_;
  const Style& style_;
  const StyleDefaults& defaults_;
  std::vector<std::string> notes_;
  TypeTable types_;
  ColumnSet columns_;
  Coloring coloring_;
  Looks looks_;
  Mask shown_;  ///< Empty if all are.
  std::vector<Guide> guides_;

  std::uint32_t first_material_ = 0;
  std::vector<std::uint32_t>
      veils_;                 ///< For each ParticleLook with an opacity below 1, its material.
  std::vector<Vec3> paints_;  ///< For each rule.
};

}  // namespace spherelab
