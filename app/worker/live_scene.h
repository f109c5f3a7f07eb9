#pragma once

#include <map>
#include <memory>

#include "app/worker/protocol.h"
#include "backends/worlds.h"

namespace spherelab {

/// The last scene that could be read, with the user's edits and shot, and its world on each device.
class LiveScene {
 public:
  /// On an error the scene stays as it was.
  SceneNews load(const SceneSource& source);

  /// Takes the request's shot and edits. Returns whether what has been rendered is now out of date.
  bool follow(const Request& request);

  /// Of the source that was read last, or 0.
  std::uint32_t serial() const { return serial_; }
  const std::string& name() const { return name_; }
  bool is_edited() const { return !own_materials_.empty(); }
  Scene& scene() { return scene_; }

  bool has_world_on(const Device& device) const { return worlds_.has(device); }
  const World& world_on(const std::shared_ptr<Device>& device) {
    return worlds_.on(device, scene_);
  }

 private:
  void apply(const SphereEdit& edit);

  std::uint32_t serial_ = 0;
  std::string name_;
  Scene scene_;
  std::uint64_t edit_count_ = 0;
  std::string rendered_settings_;
  std::map<std::uint32_t, std::uint32_t> own_materials_;  ///< By sphere: an edit changes no other.
  Worlds worlds_;
};

}  // namespace spherelab
