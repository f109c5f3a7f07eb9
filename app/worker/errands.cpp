#include "app/worker/errands.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/compare/diff_report.h"
#include "app/image/image_file.h"
#include "app/image/provenance.h"
#include "app/image/summary.h"
#include "app/render/output_name.h"
#include "scenes/formats/toml_writer.h"
#include "scenes/shot/framing.h"
#include "scenes/shot/projection.h"
#include "scenes/shot/settings.h"
#include "scenes/text/shell.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// The scene, with the shot that gives the picture as far as it has come.
class SceneSoFar {
 public:
  explicit SceneSoFar(const ErrandScene& state)
      : scene_(state.live.scene()), wanted_samples_(scene_.shot.samples) {
    scene_.shot.samples = state.samples;
  }
  SceneSoFar(const SceneSoFar&) = delete;
  SceneSoFar& operator=(const SceneSoFar&) = delete;
  ~SceneSoFar() { scene_.shot.samples = wanted_samples_; }

  const Scene& get() const { return scene_; }

 private:
  Scene& scene_;
  std::uint32_t wanted_samples_;
};

std::string unused_name(const std::string& scene, std::string_view ending) {
  for (int number = 1;; ++number) {
    const fs::path path = fmt::format("{}-{:03}{}", stem_of(scene), number, ending);
    // A large scene file brings a table of the same name.
    if (!exists(path) && !exists(fs::path(path).replace_extension(".csv"))) return path;
  }
}

void pick(const Scene& scene, PixelPosition pixel, ErrandNews& news) {
  Shot pinhole = scene.shot;
  pinhole.camera.lens_radius = 0;
  const kernel::Camera camera = project(pinhole);
  const kernel::Ray ray = camera_ray(
      camera, {static_cast<float>(pixel.x) + 0.5f, static_cast<float>(pixel.y) + 0.5f}, {});
  kernel::Hit hit{kernel::kFar, kernel::kNoSphere};
  for (std::uint32_t i = 0; i < scene.spheres.size(); ++i) {
    if (const kernel::Approach line = approach(scene.spheres[i], ray); line.may_hit())
      hit.consider(line.distance(), i);
  }
  if (!hit.found()) return;
  const Surface& surface = scene.surfaces[hit.sphere];
  news.picked = {hit.sphere, scene.spheres[hit.sphere], surface.color,
                 scene.materials[surface.material]};
  news.focus_distance = (hit.distance + pinhole.camera.near) *
                        dot(widen(ray.direction), normalize(widen(camera.forward)));
}

std::string replay_text(const ErrandScene& state, PixelPosition pixel) {
  const SceneSoFar scene(state);
  Rig rig(state.registry, scene.get());
  const Image reference = state.reference.film->read();
  const Image shown = state.shown.film->read();
  return replay_as_text(replay_pixel(rig, {state.reference.prepared.variant, reference},
                                     {state.shown.prepared.variant, shown}, pixel),
                        state.reference.name, state.shown.name);
}

std::string save_picture(const ErrandScene& state) {
  const SceneSoFar scene(state);
  const Shot& shot = scene.get().shot;
  std::string path = unused_name(state.live.names().front(), ".png");
  const Image image = state.shown.film->read();
  save_image(path, image, shot, scene.get().legend,
             provenance(state.live.names().front(), state.shown.name, shot, hash_of(image)));
  return path;
}

std::string save_overlay(const ErrandScene& state) {
  const Shot& shot = state.live.scene().shot;
  DisplayImage picture(shot.width, shot.height);
  if (state.presentation.shows_overlay) {
    picture = draw_overlay(state.reference.film->read(), state.shown.film->read(),
                           state.presentation.overlay);
  } else {
    state.darkroom.develop(*state.reference.film, *state.shown.film, state.presentation,
                           picture.pixels);
  }
  std::string path = unused_name(state.live.names().front(), "-overlay.png");
  save_display_image(path, picture,
                     {{"Reference", state.reference.name}, {"Variant", state.shown.name}});
  return path;
}

std::string save_scene(const ErrandScene& state) {
  std::string path = unused_name(state.live.names().front(), ".toml");
  const auto description = state.live.description();
  if (!description || !write_toml(path, *description)) write_toml(path, state.live.scene());
  return path;
}

void make_command(const ErrandScene& state, ErrandNews& news) {
  // Edits exist nowhere else, so the command needs a file that has them.
  Shot shot = SceneSoFar(state).get().shot;
  std::vector<std::string> names = state.live.names();
  news.message = "Copied the command";
  if (state.live.is_edited()) {
    names = {save_scene(state)};
    shot.style = {};
    news.message += ", and saved " + names.front() + " for it";
  }
  news.command = "spherelab render";
  for (const std::string& name : names)
    news.command += " " + shell_word(name.starts_with('-') ? "./" + name : name);
  news.command += fmt::format(" --backend={} {}", shell_word(state.shown.name), flags_for(shot));
  const UserCode& code = state.shown.prepared.variant.options.user;
  if (code.is_given() && !parse_variant(state.shown.name).options.user.is_given()) {
    news.command += " " + shell_word(code.kernel.empty() ? "--shader=" + code.shader
                                                         : "--kernel=" + code.kernel);
  }
  for (const std::string& define : code.defines) news.command += " " + shell_word("-D" + define);
  for (const std::string& folder : code.include_folders)
    news.command += " " + shell_word("-I" + folder);
}

void do_errand(const Errand& errand, const ErrandScene& state, ErrandNews& news) {
  Scene& scene = state.live.scene();
  const PixelPosition pixel{std::min(errand.pixel.x, scene.shot.width - 1),
                            std::min(errand.pixel.y, scene.shot.height - 1)};
  switch (errand.kind) {
    case Errand::Kind::kPick:
      return pick(scene, pixel, news);
    case Errand::Kind::kReframe:
      reframe(scene);
      news.shot = flags_for(scene.shot);
      return;
    case Errand::Kind::kReplay:
      news.replay = replay_text(state, pixel);
      return;
    case Errand::Kind::kSavePicture:
      news.message = "Saved " + save_picture(state);
      return;
    case Errand::Kind::kSaveOverlay:
      news.message = "Saved " + save_overlay(state);
      return;
    case Errand::Kind::kSaveScene:
      news.message = "Saved " + save_scene(state);
      return;
    case Errand::Kind::kMakeCommand:
      return make_command(state, news);
  }
}

}  // namespace

ErrandNews run_errand(const Errand& errand, const ErrandScene& state) {
  ErrandNews news;
  if (const auto failure = attempt([&] { do_errand(errand, state, news); }))
    news.message = failure->message;
  return news;
}

}  // namespace spherelab
