#pragma once

#include <map>
#include <optional>
#include <utility>

#include "app/worker/protocol.h"
#include "backends/session/session.h"
#include "scenes/load/sequence.h"

namespace spherelab {

/// Keeps a Session on the last scene that could be read, with the user's edits and settings.
class LiveScene {
 public:
  explicit LiveScene(Session& session) : session_(&session) {}

  /// Frames it for a picture of the size in `shown`. On an error the scene stays as it was.
  SceneStatus load(const SceneSource& source, const RenderSettings& shown);

  /// Whether `follow` would have to read or restyle particles.
  bool needs_restyling(const Request& request) const;
  /// Or to read an environment or a texture.
  bool needs_pictures(const Request& request) const;

  /// Takes the request's settings and edits. Returns whether what has been rendered is now out of
  /// date.
  bool follow(const Request& request);

  /// What came of the last change of frame or style, once.
  std::optional<FrameStatus> take_frame_status() {
    return std::exchange(frame_status_, std::nullopt);
  }

  /// Of the source that was read last, or 0.
  std::uint32_t serial() const { return serial_; }
  const std::vector<std::string>& names() const { return names_; }
  bool is_edited() const { return !own_materials_.empty(); }

  /// The particle behind what a ray has hit, unless that comes from no data file.
  std::optional<PickedParticle> particle_at(std::size_t index) const;

  /// Nothing unless the scene is as its data files and settings have it.
  std::optional<Description> description() const;

 private:
  /// The environment or the texture.
  struct PictureFile {
    void (*read)(const std::string& path);
    std::string tried = {};
    bool is_bad = false;
  };

  void restyle(Settings settings);
  FrameStatus facts() const;
  void check(PictureFile& file, std::string& path);
  void complete_looks_of(Settings& settings, const Settings& before);
  void check_annotations_of(Settings& settings);
  void apply(const SphereEdit& edit);

  Session* session_;
  std::uint32_t serial_ = 0;
  std::vector<std::string> names_;
  std::optional<Sequence> sequence_;
  Span whole_;

  DataSettings tried_, asked_;  ///< The last in a request, and the last of those that worked.
  Annotations tried_annotations_;
  bool is_label_bad_ = false;
  std::optional<FrameStatus> frame_status_;
  std::uint64_t edit_count_ = 0;
  bool is_new_ = true;
  std::map<std::uint32_t, std::uint32_t> own_materials_;  ///< By sphere: an edit changes no other.
  PictureFile environment_{[](const std::string& path) { read_environment(path); }};
  PictureFile texture_{[](const std::string& path) { read_texture(path); }};
};

}  // namespace spherelab
