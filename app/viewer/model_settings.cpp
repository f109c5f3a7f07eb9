// What the ViewerModel does with settings, frames and camera keys.

#include <algorithm>
#include <tuple>
#include <utility>

#include "app/viewer/model.h"
#include "scenes/model/camera_path.h"

namespace spherelab {
namespace {

/// The floor's height and the depth cue's distance were found for the scene as it was, and the
/// worker finds them again.
void forget_stale_looks(Settings& settings, const Settings& before) {
  RenderSettings& render = settings.render;
  const bool is_rearranged = settings.data.arrangement != before.data.arrangement;
  if (is_rearranged || !render.floor || settings.camera.up != before.camera.up)
    render.floor_at.reset();
  if (is_rearranged || !render.depth_cue) render.depth_cue_distance.reset();
}

Settings with_typed(Settings settings, const TypedFlag& flag) {
  const Setting& setting = setting_called(flag.name);
  if (setting.off && (setting.accumulates || flag.text.empty()))
    setting.set(settings, setting.key, *setting.off);
  return setting.off && flag.text.empty() ? settings : parse_flags({flag}).over(settings);
}

/// `camera`, with all that keys can set taken from `other`.
Camera placed_as(Camera camera, const Camera& other) {
  std::tie(camera.eye, camera.target, camera.up, camera.fov, camera.zoom) =
      std::tie(other.eye, other.target, other.up, other.fov, other.zoom);
  return camera;
}

}  // namespace

void ViewerModel::on(const event::SettingsChanged& changed) {
  if (!state_.scene) return;
  const Settings before = state_.settings;
  // Through the table, since the worker would die of a value that is out of range.
  const auto failure = attempt([&] { state_.settings = Overrides::of(changed.settings).over({}); });
  if (failure) return say(failure->message);
  forget_stale_looks(state_.settings, before);
  if (state_.settings.data != before.data) {
    if (state_.is_edited) say("The spheres are made anew, without the edits made here");
    drop_edits();
  }
  // Copies take far more room.
  if (state_.settings.data.arrangement != before.data.arrangement &&
      state_.variants.shown() != nullptr)
    on(WorkerCommand{WorkerCommand::Kind::kReframe});
  fit_picture_to_window();
  ++wanted_.generation;
}

void ViewerModel::on(const event::SettingTyped& typed) {
  const auto failure = attempt([&] {
    Settings settings = with_typed(state_.settings, typed.flag);
    if (state_.scene && state_.scene->frames > 0) stand_environment_upright(settings);
    if (typed.flag.name == "key") {
      state_.keys = std::exchange(settings.camera.keys, {});
      follow_keys(settings);
    }
    on(event::SettingsChanged{settings});
  });
  if (failure) say(failure->message);
}

void ViewerModel::on(const event::FrameChosen& chosen) {
  if (!state_.scene || state_.scene->frames < 2) return;
  const auto count = static_cast<std::int64_t>(state_.scene->frames);
  Settings settings = state_.settings;
  settings.data.frame = static_cast<std::uint32_t>((chosen.frame % count + count) % count);
  if (const auto failure = attempt([&] { follow_keys(settings); })) say(failure->message);
  on(event::SettingsChanged{settings});
}

void ViewerModel::on(const event::CameraKeyed& /*keyed*/) {
  if (!state_.scene) return;
  const Camera& camera = state_.settings.camera;
  const double frame = state_.settings.data.frame;
  std::erase_if(state_.keys, [&](const CameraKey& key) { return key.frame == frame; });
  const auto later = std::ranges::find_if(state_.keys, [&](const CameraKey& key) {
    return key.frame && (*key.frame > frame || *key.frame < 0);
  });
  state_.keys.insert(
      later, {frame, camera.eye, camera.target, std::nullopt, camera.up, camera.fov, camera.zoom});
}

/// Keys may say only what changes, so they start from where the scene's camera was.
Camera ViewerModel::keyed_camera() const {
  Camera camera = placed_as(state_.settings.camera, state_.scene->keyed.camera);
  camera.keys = state_.keys;
  return camera;
}

/// One key is no path yet, and must leave the user free to find the next.
void ViewerModel::follow_keys(Settings& settings) const {
  if (state_.keys.size() < 2 || !state_.scene || state_.scene->frames < 2) return;
  const MovieTime time{1.0 * settings.data.frame, 0, static_cast<double>(state_.scene->frames - 1)};
  settings.camera = placed_as(settings.camera, camera_at(keyed_camera(), time));
}

}  // namespace spherelab
