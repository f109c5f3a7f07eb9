#include "app/worker/live_scene.h"

#include <utility>

namespace spherelab {

SceneStatus LiveScene::load(const SceneSource& source) {
  SceneStatus status;
  status.serial = source.serial;
  const auto failure = attempt([&] {
    Sequence sequence(source.names, source.overrides);
    const Settings declared = sequence.declared_settings();
    const Span whole{0, sequence.count() - 1};
    sequence.require(declared.data.frame);
    Scene fresh = sequence.begin(whole);
    if (!declared.render.environment.empty()) environment_.read(declared.render.environment);
    if (!declared.render.texture.empty()) texture_.read(declared.render.texture);
    fresh.settings.camera = camera_at(fresh.settings.camera, sequence.time_of(declared.data.frame));
    Settings settings = fresh.settings;
    settings.data = declared.data;
    status = {source.serial,
              "",
              declared,
              settings,
              sequence.sphere_count(),
              fresh.files,
              fresh.notes,
              sequence.has_data() ? whole.last + 1 : 0};

    *this = LiveScene(*session_);
    serial_ = source.serial;
    names_ = source.names;
    overrides_ = source.overrides;
    sequence_ = std::move(sequence);
    whole_ = whole;
    fresh.notes.clear();
    session_->open(std::move(fresh));
    asked_ = declared.data;
    asked_.frame = 0;
    tried_ = asked_;
    environment_.tried = settings.render.environment;
    texture_.tried = settings.render.texture;
    frame_status_ = facts();
  });
  if (failure) status.error = failure->message;
  return status;
}

FrameStatus LiveScene::facts() const {
  const Choices& choices = sequence_->choices();
  return {"",
          {.data = asked_},
          sequence_->sphere_count(),
          choices.color_sources,
          choices.types,
          session_->scene().notes,
          choices.is_by_numbers ? session_->settings().data.style.color_range : std::nullopt,
          choices.slice_middle};
}

bool LiveScene::needs_restyling(const Request& request) const {
  return sequence_->has_data() && request.settings.data != tried_;
}

void LiveScene::restyle(Settings settings) {
  tried_ = settings.data;
  const auto failure = attempt([&] {
    // Finding the range reads two frames, which a step along the timeline must not wait for.
    DataSettings at_old_frame = settings.data;
    at_old_frame.frame = asked_.frame;
    settings.data.style.color_range = at_old_frame == asked_
                                          ? session_->settings().data.style.color_range
                                          : sequence_->color_range(settings.data, whole_);
    session_->edit() = sequence_->frame(settings);
    asked_ = tried_;
    own_materials_.clear();
  });
  frame_status_ = facts();
  if (failure) frame_status_->error = failure->message;
}

std::optional<Description> LiveScene::description() const {
  if (!sequence_->has_data() || is_edited()) return std::nullopt;
  Description description = sequence_->description();
  description.scene.settings = session_->settings();
  return description;
}

/// One that cannot be read is left out, so that the picture goes on.
void LiveScene::check(PictureFile& file, std::string& path) {
  if (std::exchange(file.tried, path) != path) {
    const auto failure = path.empty() ? std::nullopt : attempt([&] { file.read(path); });
    file.is_bad = failure.has_value();
    if (!frame_status_) frame_status_ = facts();
    if (failure) frame_status_->error = failure->message;
  }
  if (file.is_bad) path.clear();
}

bool LiveScene::needs_pictures(const Request& request) const {
  const RenderSettings& render = request.settings.render;
  return render.environment != environment_.tried || render.texture != texture_.tried;
}

bool LiveScene::follow(const Request& request) {
  const Settings before = session_->settings();
  Settings settings = request.settings;
  if (needs_restyling(request)) restyle(settings);
  check(environment_, settings.render.environment);
  check(texture_, settings.render.texture);
  settings.data = session_->settings().data;
  session_->scene().settings = settings;
  const bool changed = std::exchange(is_new_, false) ||
                       std::tie(before.camera, before.render, before.data) !=
                           std::tie(settings.camera, settings.render, settings.data);
  if (std::exchange(edit_count_, request.edit_count) == request.edit_count) return changed;
  for (const SphereEdit& edit : request.edits) apply(edit);
  return true;
}

void LiveScene::apply(const SphereEdit& edit) {
  Scene& scene = session_->edit();
  if (edit.index >= scene.spheres.size()) return;
  const auto [entry, is_new] = own_materials_.try_emplace(edit.index);
  if (is_new) entry->second = scene.add_material({});
  scene.materials[entry->second] = edit.material;
  scene.spheres[edit.index] = edit.sphere;
  scene.surfaces[edit.index] = {edit.color, entry->second};
}

}  // namespace spherelab
