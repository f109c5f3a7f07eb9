#include "backends/session/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "backends/accel/loose.h"
#include "backends/session/estimate.h"
#include "scenes/model/projection.h"
#include "support/failure.h"
#include "support/progress.h"

namespace spherelab {
namespace {

/// What shows best along the ray: it passes a faint veil, if there is anything behind that.
kernel::Hit plainest_hit(Device& device, const DeviceScene& scene, const kernel::Camera& camera,
                         const kernel::Ray& ray) {
  if (scene.unveiled() != nullptr && scene.veil_share() <= 0.5f) {
    const kernel::Hit hit = plainest_hit(device, *scene.unveiled(), camera, ray);
    if (hit.found()) return {hit.distance, scene.index_of_unveiled(hit.sphere)};
  }
  const auto found = device.make<kernel::Hit>(1);
  kernel::TraceRay step{scene.view().geometry, ray, found.get()};
  aim(step.geometry.loose, camera);
  device.run(step, 1);
  return device.fetch(found.get());
}

}  // namespace

Workload Session::workload() const {
  const RenderSettings& render = settings().render;
  return {scenes_opened_, std::bit_width(scene_.spheres.size()), render.integrator, render.aov,
          render.depth};
}

Scene& Session::edit() {
  fetch_spheres();
  for (auto& [device, held] : devices_) held.scene.reset();
  return scene_;
}

void Session::open(Scene scene) {
  edit() = std::move(scene);
  for (auto& [device, held] : devices_) {  // Their files may have changed too.
    held.environment = {};
    held.shader_inputs = {};
  }
  ++scenes_opened_;
}

void Session::move_spheres(const std::shared_ptr<Device>& device, const kernel::Centers& centers,
                           std::uint32_t count) {
  DeviceScene& moved = scene_on(device);
  moved.move(centers, count);
  moved_on_ = device;
  for (auto& [other, held] : devices_) {
    if (other != device) held.scene.reset();
  }
  if (moved.view().lights.count > 0 || moved.unveiled() != nullptr ||
      std::ranges::any_of(scene_.materials, kernel::is_glass)) {
    edit();  // Lights, media and veils are worked out on the host.
    return;
  }
  try {
    add_stages(stages_, {{"tree", moved.rebuild()}});
  } catch (const DeviceError&) {
    edit();  // With no grid or BVH, it would render nothing.
    throw;
  }
}

void Session::fetch_spheres() {
  if (!moved_on_) return;
  const Sphere* const spheres = devices_[moved_on_].scene->view().geometry.spheres;
  scene_.spheres = moved_on_->fetch(spheres, scene_.spheres.size());
  moved_on_ = nullptr;
}

DeviceScene& Session::scene_on(const std::shared_ptr<Device>& device,
                               std::optional<SphereArrays> staged) {
  OnDevice& held = devices_[device];
  held.environment.follow(*device, settings().render);
  held.shader_inputs.follow(*device, settings().render);
  if (!held.scene) {
    fetch_spheres();
    held.scene.emplace(device, scene_, AccelChoice::kFastest, staged);
    add_stages(stages_, held.scene->stages());
  }
  held.scene->surround_with(held.environment);
  held.scene->give(held.shader_inputs.view());
  return *held.scene;
}

Renderer Session::prepare(const Variant& variant) {
  Renderer made{variant, registry_.prepare(variant, traits_on(registry_.device_for(variant)))};
  const BuildReport& report = made.kernel->report();
  add_stages(stages_, report.stages);
  if (!report.log.empty()) notes_.add(report.log);
  return made;
}

Renderer Session::start_auto(const Variant& asked) {
  for (Variant variant = registry_.resolve(asked);;) {
    // A scene that does not fit is no fault of the backend's, and would take a CPU far longer.
    scene_on(registry_.device_for(variant));
    try {
      return prepare(variant);
    } catch (const std::exception& error) {
      const auto next = registry_.pass_over(variant, failure_of(error));
      if (!next) throw;
      notes_.add(next->note);
      variant = next->variant;
    }
  }
}

Renderer& Session::suitable_renderer(const Variant& asked) {
  const auto found =
      std::ranges::find_if(renderers_, [&](const auto& entry) { return entry.first == asked; });
  Renderer& kept =
      (found != renderers_.end() ? *found : renderers_.emplace_back(asked, Renderer{})).second;
  if (!kept.kernel || !kept.kernel->suits(traits_on(kept.kernel->device()))) {
    // Once it has started it stays, because the caller may have memory on its device.
    if (asked.backend != "auto") {
      kept = prepare(asked);
    } else {
      kept = kept.kernel ? prepare(registry_.resolve(asked)) : start_auto(asked);
    }
    kept.may_specialize = may_specialize(asked, kept.variant);
  }
  return kept;
}

Renderer& Session::renderer(const Variant& asked) {
  Renderer& kept = suitable_renderer(asked);
  if (kept.may_specialize) specialize_if_it_pays(kept);
  return kept;
}

std::shared_ptr<Device> Session::device_for(const Variant& asked) {
  return asked.backend == "auto" ? suitable_renderer(asked).kernel->device()
                                 : registry_.device_for(asked);
}

void Session::specialize_if_it_pays(Renderer& renderer) {
  double coming_ms = 0;
  if (const double samples = samples_in(settings()); samples > renderer.estimated_samples) {
    renderer.estimated_samples = samples;
    coming_ms = estimate_ms(*renderer.kernel, scene_on(renderer.kernel->device()), settings());
  }
  const auto faster = take_specialization(registry_, renderer, coming_ms);
  if (!faster) return;
  const std::string choice =
      fmt::format("auto chose {}, because {} would take {:.0f} s or more", faster->name(),
                  renderer.variant.name(), (renderer.spent_ms + coming_ms) / 1000);
  const auto failure = attempt([&] { renderer = prepare(*faster); });
  notes_.add(failure ? fmt::format("auto could not use {}: {}", faster->name(), failure->message)
                     : choice);
}

NamedVariant Session::tuned(const NamedVariant& named) {
  const Variant asked{"auto", named.variant.options};
  if (!named.is_auto) return named;
  Variant chosen = named.variant;
  // The failure comes again when it is rendered, where it does not stop other variants.
  attempt([&] { chosen = renderer(asked).variant; });
  return chosen == named.variant ? named : NamedVariant{chosen.name(), chosen};
}

Film& Session::film_of(Renderer& renderer) {
  const std::shared_ptr<Device>& device = renderer.kernel->device();
  return renderer.has_own_film ? fitted(renderer.film, device) : film_on(device);
}

Film& Session::fitted(std::optional<Film>& film, const std::shared_ptr<Device>& device) const {
  const RenderSettings& render = settings().render;
  if (!film || film->size() != std::pair(render.width, render.height))
    film.emplace(device, render.width, render.height);
  return *film;
}

Tally Session::render(Renderer& renderer, FrameOptions options) {
  const DeviceScene& device_scene = scene_on(renderer.kernel->device());
  if (std::exchange(renderer.workload, workload()) != workload())
    renderer.scheduler = cautious_scheduler(device_scene, settings());
  if (!options.on_progress && progress_)
    options.on_progress = [&](double fraction) { progress_(renderer.variant, fraction); };
  if (!options.on_progress && ProgressListener::is_there()) {
    options.on_progress = [task = "rendering on " + renderer.variant.name()](double fraction) {
      ProgressListener::tell(task, fraction);
    };
  }
  if (renderer.kernel->report().draws_whole_pictures) {
    const SceneTraits traits = traits_of(device_scene, settings());
    if (traits.has(kernel::Feature::kCapsules) || traits.has(kernel::Feature::kLooks))
      notes_.add(
          "a launch file's kernel is given only spheres, so it draws no bonds, cell, outline, "
          "depth cue or floor");
  }
  Film& film = film_of(renderer);
  if (options.first_sample == 0 && options.erases) film.erase();
  const Tally tally =
      render_frame(*renderer.kernel, device_scene, settings(), film, renderer.scheduler, options);
  renderer.spent_ms += tally.kernel_ms;
  add_stages(stages_, {{"kernel", tally.kernel_ms}});
  return tally;
}

FinishedFrame Session::finish(Renderer& renderer, const Heartbeat& heartbeat) {
  const std::shared_ptr<Device>& device = renderer.kernel->device();
  FinishedFrame frame =
      finisher_.finish(device, scene_on(device), settings(), film_of(renderer), heartbeat);
  add_stages(stages_, frame.stages);
  return frame;
}

Picture Session::picture(const Variant& variant, const FrameOptions& options) {
  Renderer& chosen = renderer(variant);
  const Tally tally = render(chosen, options);
  return {film_of(chosen).read(), tally};
}

std::optional<PickedSphere> Session::pick(const std::shared_ptr<Device>& device,
                                          PixelPosition pixel) {
  Settings pinhole = settings();
  pinhole.camera.lens_radius = 0;
  const kernel::Camera camera = project(pinhole);
  const kernel::Vec2 middle{static_cast<float>(pixel.x) + 0.5f, static_cast<float>(pixel.y) + 0.5f};
  const kernel::Ray ray = camera_ray(camera, middle, {});
  const kernel::Hit hit = plainest_hit(*device, scene_on(device), camera, ray);
  if (!hit.found()) return std::nullopt;
  const double cosine = dot(widen(ray.direction), normalize(widen(camera.forward)));
  return PickedSphere{hit.sphere, (hit.distance + pinhole.camera.near) * cosine};
}

}  // namespace spherelab
