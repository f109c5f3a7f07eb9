#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scenes/load/trajectory.h"
#include "scenes/style/style_defaults.h"

namespace spherelab {

/// A data file, or a series of them, as a scene names it.
struct DataSource {
  std::vector<std::string> names;
  DataSettings settings;  ///< From the scene files that include it, but for the outermost.
  std::string place;      ///< Of the line that names it, if one does.
  std::shared_ptr<const GivenParticles> given = {};  ///< Over what the files say.
  bool has_files = true;  ///< Or else it has just a name, and what is given.
};

/// What a file says of one particle.
struct ParticleFacts {
  std::size_t index;                                         ///< In its frame.
  std::vector<std::pair<std::string, std::string>> columns;  ///< Names, and values as text.
};

/// The frames of a DataSource, in whatever style is asked for. It holds one frame at a time.
class DataFile {
 public:
  /// Unless it `stays_open`, it holds no open file between calls.
  DataFile(DataSource source, bool stays_open)
      : source_(std::move(source)), stays_open_(stays_open) {}

  const DataSource& source() const { return source_; }

  /// Comes before the rest. Opens the file again if `outer` reads it differently.
  void restyle(const DataSettings& outer);

  /// As Trajectory::amend; `restyle` must follow. The StyleDefaults stay unless it `starts_afresh`.
  void amend(std::shared_ptr<const GivenParticles> given, bool starts_afresh);

  /// Of the frame last returned, before it was arranged.
  std::size_t particle_count() const { return particle_count_; }

  /// Whether a particle's centre is left as it is read, and the particles in their order.
  bool leaves_centers_alone() const;
  /// Whether the style would do the same with any other centres.
  bool ignores_centers() const { return !depends_on_centers(style_); }

  std::size_t count();
  bool suits_copies() const { return trajectory_->suits_copies(); }

  /// In any frame that has been read.
  std::size_t most_particles() const { return most_particles_; }

  /// Null past the last frame. Valid until the next call.
  const Particles* frame(std::size_t index);

  /// Looks at some of these frames, so that all of them get the same colours and the same legend.
  /// That holds until the style changes. Without it, each frame decides for itself.
  void take_census(std::size_t first, std::size_t last, const Annotations& annotations);

  bool needs_range() const { return !style_.color_range && may_be_by_numbers(style_, defaults_); }

  /// The colour range for values from the least to the greatest. Nothing if the census found them
  /// to be classes, which get swatches.
  std::optional<Range> range_for(Range values) const;

  const std::optional<Range>& given_range() const { return style_.color_range; }

  /// Of the frame last returned.
  std::optional<Range> value_range() const;
  Choices add_to(Scene& scene);

  /// The particle behind a primitive of the scene last added to, if it is one of this file's. This
  /// reads the frame again, with all of its columns; of a pipe it gives those that were kept.
  std::optional<ParticleFacts> describe_sphere(std::size_t index) const;
  std::optional<ParticleFacts> describe_capsule(std::size_t index) const;

  /// The first frame that has particles, which sets the StyleDefaults.
  std::size_t key_frame() const { return key_frame_; }

  /// Of the frame last returned, if the style outlines it.
  std::optional<Cell> shown_cell() const {
    return style_.shows_cell() ? held_->cell : std::nullopt;
  }

  bool is_series() const { return trajectory_->is_series(); }
  std::vector<std::string> files() const;

  Notes& notes() { return trajectory_->notes(); }

 private:
  void open(const ReadOptions& options, const Arrangement& arrangement);
  void hold(Particles particles);
  Trajectory trajectory_with(const ReadOptions& options) const;
  void match_key_columns(Particles& particles, std::size_t index) const;
  std::optional<ParticleFacts> describe(std::size_t primitive, bool is_capsule) const;

  template <class Action>
  decltype(auto) blaming_the_line(const Action& action) const;

  DataSource source_;
  bool stays_open_, needs_opening_ = true;
  Style style_;
  ReadOptions options_;
  Arrangement arrangement_;
  std::optional<Trajectory> trajectory_;
  std::size_t key_frame_ = 0, held_index_ = 0;
  std::shared_ptr<const Particles> held_;  ///< A copy of this DataFile needs none of its own.
  std::size_t particle_count_ = 0, most_particles_ = 0;
  StyleDefaults defaults_;
  std::optional<Census> census_;
  std::size_t added_frame_ = 0, first_sphere_ = 0, first_capsule_ = 0;  ///< Of the last `add_to`.
};

}  // namespace spherelab
