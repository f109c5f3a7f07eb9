#pragma once

#include <optional>
#include <string>

#include "backends/session/session.h"
#include "scenes/load/sequence.h"
#include "scenes/model/clipping.h"
#include "scenes/particles/given.h"
#include "spherelab/spherelab.h"

namespace spherelab {

/// Keeps a Session's scene in step with the settings and particles that a program changes, and
/// redoes only what a change calls for. A change that fails leaves the scene as it was.
class EditableScene {
 public:
  /// Until it is first settled it is provisional: after any change it is framed as if it were new.
  EditableScene(Sequence sequence, Overrides flags, Registry registry);

  Registry& registry() { return registry_; }
  Session& session() { return *session_; }
  const std::string& name() const { return sequence_.name(); }
  Notes& notes();

  /// No other scene has this number, nor this one once its primitives change.
  std::uint64_t contents() const { return contents_; }

  // These are as in SphereScene.
  std::size_t sphere_count() { return session_->scene().spheres.size(); }
  std::size_t particle_count() const { return shown_.particle_count; }
  const std::vector<std::string>& column_names() const { return shown_.column_names; }
  std::size_t frame_count() { return sequence_.count(); }
  void set(const std::string& key, const std::string& value);
  void configure(Overrides flags) { remake(std::move(flags), has_moved_); }
  void reframe() { remake(flags_, /*keeps_view=*/false); }
  std::size_t movie_length();
  void begin_movie(Span span);
  void update(const ParticleArrays& arrays);
  void move_spheres(const ParticleArrays::Centers& centers);

  /// They count where the flags say nothing.
  void set_defaults(Overrides defaults);
  void use_registry(Registry registry);

  /// Makes it ready for a picture, with completed settings.
  void settle();

 private:
  /// What the session's scene was made from.
  struct Shown {
    std::size_t particle_count = 0;
    std::vector<std::string> column_names;
    bool spheres_are_particles = false;  ///< One for each, in their order and at their centres.
    bool ignores_centers = false;        ///< As in DataFile.
  };

  /// Settings as they were asked for, and as they were completed for the particles of that time.
  struct View {
    Settings asked, completed;
  };

  struct Movie {
    Span span;
    Camera camera;  ///< With its keys.
    Clipping clipping = {};
  };

  Settings asked_with(const Overrides& flags) const {
    return flags.over(defaults_.over(sequence_.own_settings()));
  }
  std::shared_ptr<const GivenParticles> given() const;

  /// With `keeps_view`, a camera and distances that were worked out earlier stay.
  void remake(Overrides flags, bool keeps_view, std::optional<GivenParticles> change = {});
  Settings with_earlier_views(Settings asked);
  void amend(const DataSettings& data, bool keeps_view, std::optional<GivenParticles> change);
  void show(Scene scene);
  void show_frame(const DataSettings& data);
  bool has_only_a_moving_camera();
  MovieTime time_of(std::size_t frame);
  std::shared_ptr<Device> device_with(const ParticleArrays::Centers& centers) const;

  Sequence sequence_;
  Overrides flags_, defaults_;
  Settings asked_;  ///< By those, before they were completed.
  Registry registry_;
  std::optional<Session> session_;  ///< Always there; another GPU needs a new one.
  Notes notes_;
  Shown shown_;
  std::vector<View> views_;  ///< Since it was framed, so that going back to one finds it unchanged.
  std::optional<Movie> movie_;
  std::uint64_t contents_ = 0;
  bool is_provisional_ = true;
  bool is_stale_ = false;           ///< It is provisional, and has changed since it was framed.
  bool has_moved_ = false;          ///< Since it was framed.
  bool spheres_are_newer_ = false;  ///< Than the sequence's particles.
};

/// Every GPU backend has the same device. If none works, `aot` says why.
std::shared_ptr<Device> gpu_of(const Registry& registry);

}  // namespace spherelab
