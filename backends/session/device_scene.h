#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "backends/accel/accel.h"
#include "backends/accel/environment.h"
#include "backends/compile/traits.h"
#include "kernels/params_layout.h"
#include "scenes/model/scene.h"
#include "support/stages.h"

namespace spherelab {

/// A scene's spheres and surfaces, or a copy of them, in host memory.
struct SphereArrays {
  std::span<const Sphere> spheres;
  std::span<const Surface> surfaces;
};

/// A scene's primitives, materials, and grid or BVH on the device that traces them. It knows no
/// camera.
class DeviceScene {
 public:
  /// Throws a DeviceError, before it allocates, if the scene cannot fit.
  /// `staged` is uploaded in place of the scene's own arrays, by a caller who has it in pinned
  /// memory.
  DeviceScene(std::shared_ptr<Device> device, const Scene& scene,
              AccelChoice choice = AccelChoice::kFastest, std::optional<SphereArrays> staged = {});

  const Device& device() const { return *device_; }
  const kernel::SceneView& view() const { return view_; }
  const Accel& accel() const { return accel_; }

  /// Those of kernel::Feature that its materials and capsules call for.
  std::uint32_t features() const { return features_; }

  /// Where there is opacity: the same without its faintest primitives. Otherwise null.
  const DeviceScene* unveiled() const { return unveiled_.get(); }
  /// The share that this scene's own picture has in its blend with that one's.
  float veil_share() const { return veil_share_; }
  /// What this scene calls a primitive of that one.
  std::uint32_t index_of_unveiled(std::uint32_t index) const { return unveiled_indices_[index]; }

  /// The index of the sphere that emits, if exactly one does.
  std::optional<std::uint32_t> sole_light() const { return sole_light_; }

  /// "grid", "tree", or "none" in a tiny scene.
  std::string_view accel_name() const;

  /// Device memory held.
  std::size_t bytes() const {
    return bytes_ + accel_.bytes + (unveiled_ ? unveiled_->bytes() : environment_bytes_);
  }

  /// "upload" and "tree", which stands for the index of either kind.
  const Stages& stages() const { return stages_; }

  /// `environment` must last, unchanged, while this is rendered.
  void surround_with(const DeviceEnvironment& environment);

  /// Likewise for what they point to.
  void give(const kernel::ShaderInputs& inputs);
  const kernel::ShaderInputs& shader_inputs() const { return shader_inputs_; }

  /// Builds the index again from the spheres on the device. Returns the milliseconds that it took,
  /// with those that the lights and media took before.
  double rebuild();

  /// As `take_centers`, for the first `count` spheres; `rebuild` must follow. The lights and media
  /// stay as they are.
  void move(const kernel::Centers& centers, std::uint32_t count);

 private:
  template <class T>
  const T* upload(std::span<const T> items, std::span<const T> more = {});
  /// With the lights and media that they make.
  void upload_materials(const Scene& scene);
  void lift_veil(const Scene& scene);

  std::shared_ptr<Device> device_;
  AccelChoice choice_;
  std::uint32_t sphere_count_, ball_count_ = 0;
  kernel::Capsules capsules_;
  std::uint32_t features_ = 0;
  std::optional<std::uint32_t> sole_light_;
  std::vector<Memory> memory_;
  std::size_t bytes_ = 0, environment_bytes_ = 0;
  double materials_ms_ = 0;
  Accel accel_;
  kernel::SceneView view_{};
  kernel::ShaderInputs shader_inputs_{};
  Stages stages_;
  std::unique_ptr<DeviceScene> unveiled_;
  std::vector<std::uint32_t> unveiled_indices_;
  float opacity_;  ///< Of its faintest primitives.
  float veil_share_ = 1;
};

SceneTraits traits_of(const DeviceScene& device_scene, const Settings& settings);

/// One Whitted sample goes through each pixel's centre, unless it stands for the first of an
/// adaptive picture. All others are spread over the pixel.
inline bool is_jittered(const RenderSettings& render) {
  return render.integrator != Integrator::kWhitted || render.samples > 1 ||
         (render.noise > 0 && render.min_samples);
}

}  // namespace spherelab
