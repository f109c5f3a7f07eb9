#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "scenes/load/trajectory.h"
#include "scenes/style/particle_mapper.h"

namespace spherelab {

/// A data file, or a series of them, as a scene names it.
struct DataSource {
  std::vector<std::string> names;
  DataSettings settings;  ///< From the scene files that include it, but for the outermost.
  std::string place;      ///< Of the line that names it, if one does.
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

  std::size_t count();
  bool suits_copies() const { return trajectory_->suits_copies(); }

  /// In any frame that has been read.
  std::size_t most_particles() const { return most_particles_; }

  /// Null past the last frame. Valid until the next call.
  const Particles* frame(std::size_t index);

  bool needs_range() const { return !style_.color_range && is_by_numbers(style_, defaults_); }
  const std::optional<Range>& given_range() const { return style_.color_range; }

  /// Of the frame last returned.
  std::optional<Range> value_range() const;
  Choices add_to(Scene& scene);

  /// The first frame that has particles, which sets the StyleDefaults.
  std::size_t key_frame() const { return key_frame_; }

  /// Of the frame last returned, if the style outlines it.
  std::optional<Cell> shown_cell() const {
    return style_.shows_cell() ? held_->cell : std::nullopt;
  }

  std::vector<std::string> files() const;

  Notes& notes() { return trajectory_->notes(); }

 private:
  void open(const ReadOptions& options);
  void hold(Particles particles);
  void match_key_column(Particles& particles, std::size_t index) const;

  template <class Action>
  decltype(auto) blaming_the_line(const Action& action) const;

  DataSource source_;
  bool stays_open_;
  Style style_;
  ReadOptions options_;
  std::optional<Trajectory> trajectory_;
  std::size_t key_frame_ = 0, held_index_ = 0;
  std::shared_ptr<const Particles> held_;  ///< A copy of this DataFile needs none of its own.
  std::size_t most_particles_ = 0;
  StyleDefaults defaults_;
};

}  // namespace spherelab
