#pragma once

#include <memory>

#include "backends/registry/registry.h"
#include "backends/session/recorded_frame.h"
#include "backends/session/worlds.h"

namespace spherelab {

struct Picture {
  Image image;
  Tally tally;
};

/// One completed scene, ready for any variant. It keeps each kernel and each device's device scene.
class Rig {
 public:
  /// Told which variant is rendering, and how far it has come.
  using Progress = std::function<void(const Variant&, double)>;

  Rig(const Registry& registry, const Scene& scene, Progress progress = {})
      : registry_(registry), scene_(scene), progress_(std::move(progress)) {}

  const Registry& registry() const { return registry_; }

  SceneTraits traits(const Variant& variant);
  Kernel& kernel(const Variant& variant);
  Picture render(const Variant& variant);
  RecordedFrame record(Variant variant, PixelPosition watched);

 private:
  FrameOptions options_for(const Variant& variant) const;

  const Registry& registry_;
  const Scene& scene_;
  Progress progress_;
  std::vector<std::pair<Variant, std::unique_ptr<Kernel>>> kernels_;
  DeviceScenes device_scenes_;
};

}  // namespace spherelab
