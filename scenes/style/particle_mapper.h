#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scenes/particles/particles.h"
#include "scenes/style/palette.h"

namespace spherelab {

/// What one frame decides for all the frames of its file, so that a movie does not flicker.
struct StyleDefaults {
  StyleDefaults() = default;
  explicit StyleDefaults(const Particles& particles);

  double radius = 0.5;  ///< For particles that have none and are no element.
  Vec3d middle;
  Palette types, column;
};

/// What every frame can be coloured by, whatever its columns.
constexpr std::array<std::string_view, 6> kOwnSources{"type", "x", "y", "z", "radius", "index"};

/// The column that a reader must keep for this style, if any.
std::string column_for(const Style& style);

/// That column; empty if there is none.
const Property& color_column(const Particles& particles);

bool is_by_numbers(const Style& style, const StyleDefaults& defaults);

/// What there is to choose from, for someone who is making a style.
struct Choices {
  std::vector<std::string> color_sources;
  std::vector<std::string> types;  ///< As `hidden` takes them, with "water" if there is any.
  bool is_by_numbers = false;
  double slice_middle = 0;  ///< What `slice_at` is by default.
};

/// Turns one frame of particles into spheres. It keeps references to its arguments.
class ParticleMapper {
 public:
  ParticleMapper(const Particles& particles, const Style& style, const StyleDefaults& defaults);

  /// Of the numbers that colour the visible particles, if it is numbers that do.
  std::optional<Range> value_range() const;

  /// Adds spheres, type counts and the legend. Numbers are coloured over the style's range.
  void add_to(Scene& scene) const;

  Choices choices() const;

  /// Of guesses, and of settings that have no effect.
  std::vector<std::string> notes() const;

 private:
  enum class Source { kOwn, kType, kLabel, kNumber, kX, kY, kZ, kRadius, kIndex };

  /// What the particles of one type share.
  struct Type {
    std::string name;
    std::optional<std::string_view> element;
    Vec3 color;
    std::optional<double> radius;  ///< That the style gives.
    double default_radius;
    bool is_hidden;
  };

  Source source() const;
  double slice_sense() const;
  Type type_called(const std::string& label) const;
  std::size_t type_index(std::size_t i) const;
  bool is_visible(std::size_t i) const { return !may_hide_ || !is_hidden(i); }
  bool is_hidden(std::size_t i) const;

  /// By type. `starts` gets how many come before each run of particles, and last how many in all.
  std::vector<std::size_t> count_visible(std::span<std::size_t> starts) const;

  double radius_of(std::size_t i) const;
  double value_of(std::size_t i) const;
  Vec3 label_color(const std::string& label) const;
  Legend legend(const ColorScale& scale) const;
  std::vector<std::string> notes_of_idle_settings() const;

  const Particles& particles_;
  const Style& style_;
  const StyleDefaults& defaults_;
  Source source_;
  std::vector<Type> types_;  ///< By the particles' labels, and last that of one with none.
  bool hides_water_;
  bool may_hide_;
  Vec3d slice_normal_;
  double slice_at_;
};

}  // namespace spherelab
