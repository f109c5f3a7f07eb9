#pragma once

#include <functional>
#include <string>
#include <vector>

#include "scenes/load/framing.h"
#include "scenes/load/load.h"
#include "scenes/model/camera_path.h"
#include "scenes/settings/overrides.h"

namespace spherelab {

/// The first and the last of the frames that one camera and one colour range must suit.
struct Span {
  std::size_t first = 0, last = 0;

  bool operator==(const Span&) const = default;
};

/// The frames of a built-in, a scene file or data files. A scene without data has one frame, and a
/// data file with one frame stands still while others move. A copy reads on its own, so it may go
/// to another thread.
class Sequence {
 public:
  /// More than one name is a series of data files, which may have its topology among them.
  explicit Sequence(std::vector<std::string> names, Overrides overrides = {});

  /// Of particles that have no file.
  Sequence(std::string name, std::shared_ptr<const GivenParticles> given,
           const Overrides& overrides);

  /// Those that it would have with no overrides.
  const Settings& own_settings() const { return own_settings_; }

  /// Before they are completed.
  const Settings& declared_settings() const { return fixed_.settings; }
  /// Others in their place, for the scenes that are still to be made.
  void declare(const Settings& settings);

  /// Null unless there is exactly one.
  const DataFile* only_file() const { return data_.size() == 1 ? &data_.front() : nullptr; }
  /// As DataFile::amend, for that one. It may change `own_settings`, so `declare` must follow.
  void amend(std::shared_ptr<const GivenParticles> given, bool starts_afresh,
             const DataSettings& data);

  /// As it was given; the first of a series.
  const std::string& name() const { return name_; }

  bool has_data() const { return !data_.empty(); }
  bool is_series() const { return has_data() && data_.front().is_series(); }

  /// Whether copies that share the frames out would be done sooner: not with a pipe, or with one
  /// compressed file that each would have to unpack.
  bool suits_copies() const;

  /// In the frames read so far, with those that are hidden and without outlines.
  std::size_t most_spheres() const;

  /// Makes each data file hold its part of that frame. Returns false if there is no such frame.
  bool seek(std::size_t index);

  /// Throws an InputError that says which frames there are.
  void require(std::size_t index);

  /// It reads through the data files, but does not parse them.
  std::size_t count();

  /// The span's first frame, with completed settings. They still have their camera keys.
  Scene begin(Span span, Framing framing = Framing::kOneSide);

  /// `begin`, for just the frame that the declared settings name, and with the camera of that
  /// frame.
  Scene still();

  /// Gives the scene last made the declared settings, as `still` would. They must not differ in
  /// anything that styles the particles. A failure leaves the scene as it was. Returns the
  /// completed camera, with its keys.
  Camera complete_again(Scene& scene);

  /// Of a frame by itself, for camera keys: its movie is that of all the frames.
  MovieTime time_of(std::size_t frame);

  /// The same frame, with no outlines and the settings as they are.
  Scene particles() { return particles_of(fixed_.settings.data.frame, Settings(fixed_.settings)); }

  /// For a sequence with data: the frame of settings that came from `begin`.
  Scene frame(const Settings& settings);

  /// The style's own colour range, or else one for the span if it needs one.
  std::optional<Range> color_range(const DataSettings& data, Span span);

  /// From now on, frames bring their `values`, unless the style gives the colour range.
  void watch_values();

  /// The particle behind a sphere or a capsule of the frame last made, unless there is none.
  std::optional<ParticleFacts> facts_of(std::size_t index, bool is_capsule) const;

  /// Of the first data file, in the frame last made.
  const Choices& choices() const { return choices_; }

  /// In that frame, without the outlines.
  std::size_t sphere_count() const { return sphere_count_; }

  /// Adds what reading has found, and no Scene has brought yet, to `notes`.
  std::vector<std::string> take_notes(std::vector<std::string> notes);

  /// What a scene file would say, but for the settings.
  Description description() const;

 private:
  /// What the frames of a span come to, as far as they were looked at.
  struct Survey {
    DataSettings data;
    Span span;
    std::optional<Range> values = {};
    std::vector<Ball> hull = {};  ///< Of the frames between the ends, if it was asked for.
  };

  void start(Description description, const Overrides& overrides);
  void choose_own_settings();
  const Survey& survey(const DataSettings& data, Span span, bool finds_hull = false);
  /// Widens `range` by those of the held frame, in the files that need a range or in all.
  void add_values(std::optional<Range>& range, bool of_all_files = false) const;
  void count_from_the_start(DataSettings& data);
  void restyle(const DataSettings& data);
  std::size_t first_filled(Span span) const;
  Scene particles_of(std::size_t index, const Settings& settings);
  std::vector<Cell> shown_cells() const;
  void complete(Scene& scene, const std::function<void()>& add_outlines,
                std::span<const Ball> passing, Framing framing) const;

  std::string name_;

  Scene fixed_;
  Settings own_settings_;
  bool has_given_spheres_ = false;  ///< Those of `fixed_`, where there is no data.
  std::vector<DataFile> data_;
  std::optional<std::size_t> count_;
  bool is_data_alone_ = false;  ///< With no scene file.
  bool are_atoms_ = false;
  std::optional<Survey> survey_;  ///< The last one.
  bool watches_values_ = false;
  Choices choices_;
  std::size_t sphere_count_ = 0;
};

}  // namespace spherelab
