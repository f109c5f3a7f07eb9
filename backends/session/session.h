#pragma once

#include <functional>
#include <list>
#include <map>

#include "backends/registry/registry.h"
#include "backends/session/finisher.h"
#include "backends/session/renderer.h"
#include "backends/session/shader_inputs.h"
#include "support/notes.h"

namespace spherelab {

struct Picture {
  Image image;
  Tally tally;
};

struct PickedSphere {
  std::uint32_t index;
  double depth;  ///< Of the point that was hit, along the camera's axis.
};

/// The one way from a scene to pictures. It keeps what lasts between frames (the scene on each
/// device, kernels, films and pacing), and redoes only what a change calls for.
class Session {
 public:
  /// Told which variant is rendering, and how far it has come. It may throw to end the frame.
  using Progress = std::function<void(const Variant&, double)>;

  /// The scene's settings must be completed by the time that it is rendered.
  explicit Session(const Registry& registry, Scene scene = {}, Progress progress = {})
      : registry_(registry), scene_(std::move(scene)), progress_(std::move(progress)) {}

  const Registry& registry() const { return registry_; }
  const Settings& settings() const { return scene_.settings; }
  Workload workload() const;
  /// Compilers' warnings, and the choices of `auto`.
  Notes& notes() { return notes_; }
  /// Summed over all that it has done.
  const Stages& stages() const { return stages_; }

  /// For changes that leave the spheres and materials as they are.
  Scene& scene() { return scene_; }
  /// For any other change, such as the next frame of a trajectory. Devices get the scene anew.
  Scene& edit();
  /// An unrelated scene, whose cost is yet to be learnt.
  void open(Scene scene);
  /// As DeviceScene::move. The centres in `scene` are out of date until `fetch_spheres`.
  void move_spheres(const std::shared_ptr<Device>& device, const kernel::Centers& centers,
                    std::uint32_t count);
  void fetch_spheres();

  bool is_on(const std::shared_ptr<Device>& device) { return devices_[device].scene.has_value(); }
  /// Uploads the scene, from `staged` if that is given, unless it is there already.
  DeviceScene& scene_on(const std::shared_ptr<Device>& device,
                        std::optional<SphereArrays> staged = {});
  SceneTraits traits_on(const std::shared_ptr<Device>& device) {
    return traits_of(scene_on(device), settings());
  }

  /// Prepared when it is first asked for, and again when it no longer suits the scene. For `auto`
  /// it becomes a specialised one once the work repays compiling that.
  Renderer& renderer(const Variant& asked);
  /// Where that renderer runs. For `auto` only starting it tells, since it passes over a backend
  /// that fails to start, with a note.
  std::shared_ptr<Device> device_for(const Variant& asked);
  /// `named`, or what `auto` would use in its place for one picture: a specialised variant, or
  /// the next backend if this one fails to start.
  NamedVariant tuned(const NamedVariant& named);
  /// For when the user's code has changed.
  void forget_renderers() { renderers_.clear(); }

  /// Of the picture's size. It holds what was rendered into it last.
  Film& film_of(Renderer& renderer);
  /// The one that all renderers on a device share, unless they have their own.
  Film& film_on(const std::shared_ptr<Device>& device) {
    return fitted(devices_[device].film, device);
  }
  /// Renders, or refines, into that film. The renderer may be the caller's own.
  Tally render(Renderer& renderer, FrameOptions options = {});
  /// Denoises what that renderer has rendered, and traces its layers, as far as the settings ask.
  /// `heartbeat` may throw to end that.
  FinishedFrame finish(
      Renderer& renderer, const Heartbeat& heartbeat = [] {});
  /// As the kernel leaves it, for comparing: it is not finished.
  Picture picture(const Variant& variant, const FrameOptions& options = {});

  /// What the ray through the middle of a pixel hits.
  std::optional<PickedSphere> pick(const std::shared_ptr<Device>& device, PixelPosition pixel);

 private:
  struct OnDevice {
    DeviceEnvironment environment;
    DeviceShaderInputs shader_inputs;
    std::optional<DeviceScene> scene;
    std::optional<Film> film;
  };

  Film& fitted(std::optional<Film>& film, const std::shared_ptr<Device>& device) const;
  Renderer prepare(const Variant& variant);
  Renderer start_auto(const Variant& asked);
  Renderer& suitable_renderer(const Variant& asked);
  void specialize_if_it_pays(Renderer& renderer);

  const Registry& registry_;
  Scene scene_;
  Progress progress_;
  std::uint32_t scenes_opened_ = 0;
  std::map<std::shared_ptr<Device>, OnDevice> devices_;
  std::shared_ptr<Device> moved_on_;  ///< Whose centres are newer than those of `scene_`, if any.
  std::list<std::pair<Variant, Renderer>> renderers_;
  Finisher finisher_;
  Notes notes_;
  Stages stages_;
};

}  // namespace spherelab
