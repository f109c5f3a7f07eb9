#include "backends/session/device_scene.h"

#include <fmt/core.h>

#include <algorithm>

#include "backends/accel/capsule_balls.h"
#include "backends/accel/lights.h"
#include "backends/accel/media.h"
#include "backends/accel/thicket.h"
#include "backends/device/profiler.h"
#include "backends/session/callers_centers.h"
#include "scenes/model/veils.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

using kernel::Feature;

std::uint32_t features_of(const Material& material) {
  const Feature kind = is_glass(material)   ? Feature::kGlass
                       : is_metal(material) ? Feature::kMetal
                                            : Feature::kDiffuse;
  return bit_of(kind) | (emits(material) ? bit_of(Feature::kLights) : 0) |
         (is_rough(material) ? bit_of(Feature::kRoughness) : 0);
}

}  // namespace

template <class T>
const T* DeviceScene::upload(std::span<const T> items, std::span<const T> more) {
  const std::size_t bytes = items.size_bytes() + more.size_bytes();
  if (bytes == 0) return nullptr;
  bytes_ += bytes;
  T* const array = static_cast<T*>(memory_.emplace_back(device_->allocate(bytes)).get());
  if (!items.empty()) device_->write(array, std::as_bytes(items));
  if (!more.empty()) device_->write(array + items.size(), std::as_bytes(more));
  return array;
}

DeviceScene::DeviceScene(std::shared_ptr<Device> device, const Scene& scene, AccelChoice choice,
                         std::optional<SphereArrays> staged)
    : device_(std::move(device)),
      choice_(choice),
      sphere_count_(static_cast<std::uint32_t>(scene.spheres.size())),
      opacity_(least_opacity(scene)) {
  // The smallest index is a grid with one cell and one entry a sphere. Builders check for more.
  constexpr std::size_t kLeastBytes = sizeof(Sphere) + sizeof(Surface) + 2 * sizeof(std::uint32_t);
  device_->require(sphere_count_ * kLeastBytes, fmt::format("{} spheres", sphere_count_));

  const ProfiledRange range("world");
  Stopwatch stopwatch;
  const SphereArrays arrays = staged.value_or(SphereArrays{scene.spheres, scene.surfaces});
  const CapsuleBalls capsules = capsule_balls_of(scene);
  view_.geometry.spheres = upload<Sphere>(arrays.spheres, capsules.balls);
  view_.surfaces = upload<Surface>(arrays.surfaces, scene.capsule_surfaces);
  if (!scene.capsules.empty()) {
    capsules_ = {upload(std::span(capsules.capsules)), sphere_count_};
    ball_count_ = static_cast<std::uint32_t>(capsules.balls.size());
    features_ |= bit_of(Feature::kCapsules);
  }
  if (const auto thicket = thicket_of(scene)) {
    view_.extinction = thicket->layout;
    view_.extinction.voxels = upload(std::span(thicket->voxels));
  }
  upload_materials(scene);
  stages_.push_back({"upload", stopwatch.lap() - materials_ms_});
  stages_.push_back({"tree", rebuild()});
  if (opacity_ < 1) lift_veil(scene);
}

void DeviceScene::lift_veil(const Scene& scene) {
  Unveiled rest = spherelab::unveiled(scene);
  unveiled_ = std::make_unique<DeviceScene>(device_, rest.scene, choice_);
  unveiled_indices_ = std::move(rest.indices);
  add_stages(stages_, unveiled_->stages());

  // A veil shows as its opacity says where no other is before it, so those outside count for it.
  veil_share_ = opacity_;
  unveiled_->veil_share_ = (unveiled_->opacity_ - opacity_) / (1 - opacity_);
  // One kernel renders them all.
  const std::uint32_t shared = features_ | unveiled_->features_ | bit_of(Feature::kVeils);
  for (DeviceScene* each = this; each != nullptr; each = each->unveiled_.get())
    each->features_ = shared;
}

void DeviceScene::upload_materials(const Scene& scene) {
  for (const Material& material : scene.materials) features_ |= features_of(material);
  view_.has_roughness = features_ & bit_of(Feature::kRoughness);
  Stopwatch stopwatch;
  const Lighting lighting = lighting_of(scene);
  const MediaTree media = media_of(scene);
  materials_ms_ = stopwatch.lap();
  if (lighting.lights.size() == 1) sole_light_ = lighting.lights[0].sphere;
  if (std::ranges::any_of(lighting.lights, [](const auto& light) { return light.cap.height > 0; }))
    features_ |= bit_of(Feature::kSunkLamps);
  view_.materials = upload(std::span(lighting.materials));
  view_.lights = {upload(std::span(lighting.lights)),
                  static_cast<std::uint32_t>(lighting.lights.size()), lighting.tree};
  view_.lights.tree.forks = upload(std::span(lighting.forks));

  if (!media.nodes.empty()) features_ |= bit_of(Feature::kMedia);
  view_.media = {upload(std::span(media.nodes)), upload(std::span(media.indices)),
                 static_cast<std::uint32_t>(media.nodes.size()), media.origin};
  if (media.near_twins.empty()) return;
  std::vector<Sphere> merged = scene.spheres;
  for (const auto& [later, earlier] : media.near_twins) merged[later] = merged[earlier];
  device_->write(const_cast<Sphere*>(view_.geometry.spheres), std::as_bytes(std::span(merged)));
}

void DeviceScene::surround_with(const DeviceEnvironment& environment) {
  view_.environment = environment.view();
  environment_bytes_ = environment.bytes();
  if (unveiled_) unveiled_->surround_with(environment);
}

void DeviceScene::give(const kernel::ShaderInputs& inputs) {
  shader_inputs_ = inputs;
  if (unveiled_) unveiled_->give(inputs);
}

std::string_view DeviceScene::accel_name() const {
  constexpr Names<kernel::IndexKind, 3> kNames{"index", {"none", "grid", "tree"}};
  return kNames.of(view_.geometry.index_kind);
}

double DeviceScene::rebuild() {
  const ProfiledRange range("index");
  Stopwatch stopwatch;
  // The old index goes first, to leave its room. Until there is a new one, rays hit nothing.
  const Sphere* const spheres = view_.geometry.spheres;
  accel_ = {};
  view_.geometry = {};
  view_.geometry.spheres = spheres;
  accel_ = build_accel(*device_, spheres, sphere_count_ + ball_count_, choice_, capsules_);
  view_.geometry = accel_.geometry;
  view_.geometry.sphere_count = sphere_count_;
  if (unveiled_) unveiled_->rebuild();
  return stopwatch.lap() + materials_ms_;
}

void DeviceScene::move(const kernel::Centers& centers, std::uint32_t count) {
  take_centers(*device_, centers, count, const_cast<Sphere*>(view_.geometry.spheres));
}

SceneTraits traits_of(const DeviceScene& device_scene, const Settings& settings) {
  using enum kernel::Feature;
  const kernel::Geometry& geometry = device_scene.view().geometry;
  const bool has_veils = (device_scene.features() & bit_of(kVeils)) != 0;
  const bool has_looks =
      settings.render.outline || settings.render.depth_cue || settings.render.floor;
  const bool is_tiny = geometry.index_kind == kernel::IndexKind::kNone && !has_veils;
  const auto shows = [&](Integrator integrator) {
    return settings.render.aov == kernel::Aov::kColor && settings.render.integrator == integrator;
  };
  const bool is_sketch =
      shows(Integrator::kWhitted) && !is_jittered(settings.render) && is_tiny && !has_looks;
  const kernel::LooseSpheres& loose = geometry.loose;
  kernel::Traits known{};
  known.features = device_scene.features();

  for (const auto& [feature, is_needed] :
       {std::pair(kWhitted, shows(Integrator::kWhitted) && !is_sketch),
        {kPath, shows(Integrator::kPath)},
        {kAmbientOcclusion, shows(Integrator::kAmbientOcclusion)},
        {kStudio, shows(Integrator::kStudio)},
        {kAov, settings.render.aov != kernel::Aov::kColor},
        {kSketch, is_sketch},
        {kLens, settings.camera.lens_radius > 0},
        {kOrthographic, settings.camera.ortho},
        {kSky, settings.render.background.kind != BackgroundKind::kColor},
        {kTransparency, settings.render.background.kind == BackgroundKind::kTransparent},
        {kEnvironment, !settings.render.environment.empty()},
        {kLooks, has_looks},
        {kOverlaps, has_veils || loose.overlapping != 0},
        {kGrid, has_veils || geometry.index_kind == kernel::IndexKind::kGrid},
        {kTree, has_veils || geometry.tree.entries != nullptr},
        {kCrowd, has_veils || device_scene.accel().bulk.count > kMostCachedSpheres}}) {
    if (is_needed) known.features |= bit_of(feature);
  }
  if (has_veils) return {known};

  known.loose_count = loose.count;
  known.giants = loose.giants;
  known.is_tiny = is_tiny;
  if (!known.is_tiny) return {known};

  std::copy_n(loose.indices, loose.count, known.indices);
  std::copy_n(loose.spheres, loose.count, known.spheres);
  if (const auto light = device_scene.sole_light()) {
    known.has_one_light = true;
    known.light_slot = static_cast<std::uint32_t>(
        std::find(known.indices, known.indices + loose.count, *light) - known.indices);
  }
  return {known};
}

}  // namespace spherelab
