#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "app/worker/protocol.h"
#include "backends/worlds.h"
#include "scenes/sequence.h"

namespace spherelab {

/// The last scene that could be read, with the user's edits and shot, and its world on each device.
class LiveScene {
 public:
  /// On an error the scene stays as it was.
  SceneNews load(const SceneSource& source);

  /// Whether `follow` would have to read or restyle particles.
  bool needs_restyling(const Request& request) const;

  /// Takes the request's shot and edits. Returns whether what has been rendered is now out of date.
  bool follow(const Request& request);

  /// What came of the last change of frame or style, once.
  std::optional<FrameNews> take_frame_news() { return std::exchange(frame_news_, std::nullopt); }

  /// Of the source that was read last, or 0.
  std::uint32_t serial() const { return serial_; }
  const std::vector<std::string>& names() const { return names_; }
  bool is_edited() const { return !own_materials_.empty(); }
  Scene& scene() { return scene_; }

  /// Nothing unless the scene is as its data files and settings have it.
  std::optional<Description> description() const;

  bool has_world_on(const Device& device) const { return worlds_.has(device); }
  const World& world_on(const std::shared_ptr<Device>& device) {
    return worlds_.on(device, scene_);
  }

 private:
  void restyle(Shot shot);
  FrameNews facts() const;
  void apply(const SphereEdit& edit);

  std::uint32_t serial_ = 0;
  std::vector<std::string> names_;
  std::optional<Sequence> sequence_;
  Span whole_;
  Scene scene_;
  Style tried_style_, asked_style_;  ///< The last in a request, and the last of those that worked.
  std::optional<FrameNews> frame_news_;
  std::uint64_t edit_count_ = 0;
  std::string rendered_settings_;
  std::map<std::uint32_t, std::uint32_t> own_materials_;  ///< By sphere: an edit changes no other.
  Worlds worlds_;
};

}  // namespace spherelab
