#include "app/worker/live_scene.h"

#include <algorithm>
#include <utility>

#include "scenes/load/looks.h"
#include "scenes/model/captions.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

/// As "CA of GLY 12, chain A" or "Cu 57", from the columns that there are.
std::string title_of(const ParticleFacts& facts) {
  const auto value_of = [&](std::string_view name) {
    const auto found = std::ranges::find_if(
        facts.columns, [&](const auto& column) { return lower_case(column.first) == name; });
    return found == facts.columns.end() ? "" : found->second;
  };
  if (const std::string residue = value_of("residue"); !residue.empty()) {
    const std::string chain = value_of("chain");
    return fmt::format("{} of {} {}{}", value_of("name"), residue, value_of("resid"),
                       chain.empty() ? "" : ", chain " + chain);
  }
  const std::string type = value_of("type");
  const std::string id = value_of("id");
  return fmt::format("{} {}",
                     type.empty()      ? "Particle"
                     : to_number(type) ? "Type " + type + ", particle"
                                       : type,
                     id.empty() ? std::to_string(facts.index) : id);
}

}  // namespace

SceneStatus LiveScene::load(const SceneSource& source, const RenderSettings& shown) {
  SceneStatus status;
  status.serial = source.serial;
  const auto failure = attempt([&] {
    Overrides sized = source.overrides;
    sized.values.try_emplace(&setting_called("width"), 1.0 * shown.width);
    sized.values.try_emplace(&setting_called("height"), 1.0 * shown.height);
    Sequence sequence(source.names, sized);
    const Settings declared = sequence.declared_settings();
    const Span whole{0, sequence.count() - 1};
    sequence.require(declared.data.frame);
    Scene fresh = sequence.begin(whole);
    if (!declared.render.environment.empty()) environment_.read(declared.render.environment);
    if (!declared.render.texture.empty()) texture_.read(declared.render.texture);
    const Settings keyed{.camera = fresh.settings.camera};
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
              sequence.has_data() ? whole.last + 1 : 0,
              keyed};

    *this = LiveScene(*session_);
    serial_ = source.serial;
    names_ = source.names;
    sequence_ = std::move(sequence);
    whole_ = whole;
    fresh.notes.clear();
    session_->open(std::move(fresh));
    asked_ = declared.data;
    asked_.frame = 0;
    tried_ = asked_;
    tried_annotations_ = settings.annotations;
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

std::optional<PickedParticle> LiveScene::particle_at(std::size_t index) const {
  const std::size_t spheres = session_->scene().spheres.size();
  const auto facts = index < spheres ? sequence_->facts_of(index, false)
                                     : sequence_->facts_of(index - spheres, true);
  return facts ? std::optional(PickedParticle{title_of(*facts), facts->columns}) : std::nullopt;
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

/// What was found for one frame holds for the next, or the floor would jump about.
void LiveScene::complete_looks_of(Settings& settings, const Settings& before) {
  RenderSettings& render = settings.render;
  if (before.camera.up == settings.camera.up &&
      before.data.arrangement == settings.data.arrangement) {
    if (render.floor && !render.floor_at) render.floor_at = before.render.floor_at;
    if (render.depth_cue && !render.depth_cue_distance)
      render.depth_cue_distance = before.render.depth_cue_distance;
  }
  LazySubject subject(session_->scene());
  complete_looks(settings, subject);
}

/// A label that cannot be filled in is left out, so that the picture goes on.
void LiveScene::check_annotations_of(Settings& settings) {
  if (std::exchange(tried_annotations_, settings.annotations) != settings.annotations) {
    Scene& scene = session_->scene();
    scene.settings.annotations = settings.annotations;
    scene.notes.clear();
    const auto failure = attempt([&] { check_annotations(scene); });
    is_label_bad_ = failure.has_value();
    frame_status_ = facts();
    if (failure) frame_status_->error = failure->message;
  }
  if (is_label_bad_) settings.annotations.label.clear();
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
  complete_looks_of(settings, before);
  check_annotations_of(settings);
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
