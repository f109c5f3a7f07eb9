#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scenes/select/column_set.h"
#include "scenes/style/style_defaults.h"

namespace spherelab {

/// What the particles of one type share.
struct ParticleType {
  std::string label;  ///< In the file.
  std::string name;
  std::optional<std::string_view> element;
  Vec3 color;
  std::optional<double> radius;  ///< That the style gives.
  double default_radius;
  double ball_radius;  ///< For ball and stick; 0 unless the element decides it.

  bool answers_to(std::string_view word) const {
    return !word.empty() && (word == name || word == label);
  }
};

/// The types of one frame under a style. It keeps references to its arguments.
class TypeTable {
 public:
  TypeTable(const Particles& particles, const Style& style, const StyleDefaults& defaults);

  /// By the particles' labels, and last that of a particle with none.
  const std::vector<ParticleType>& all() const { return types_; }

  /// Also for one that this frame lacks.
  ParticleType labelled(const std::string& label) const;

  /// Whether a type of this frame, or of the one that set the defaults, answers to `word`.
  bool knows(std::string_view word) const;

  std::size_t index_of(std::size_t particle) const {
    const std::vector<std::uint32_t>& indices = particles_.topology.types.indices;
    return indices.empty() ? types_.size() - 1 : indices[particle];
  }
  const ParticleType& of(std::size_t particle) const { return types_[index_of(particle)]; }

  /// The file's, the element's or the guessed one.
  double natural_radius(std::size_t particle) const {
    return particles_.has_radii ? particles_.spheres[particle].radius : of(particle).default_radius;
  }
  double radius(std::size_t particle) const {
    return of(particle).radius.value_or(natural_radius(particle));
  }

  /// It refers to this table.
  Renaming renaming() const;

 private:
  std::optional<std::string_view> element_of(const std::string& label) const;

  const Particles& particles_;
  const Style& style_;
  const StyleDefaults& defaults_;
  bool names_only_elements_;  ///< In `1=A,2=B`, B is not boron.
  bool has_anions_;
  std::vector<ParticleType> types_;
};

}  // namespace spherelab
