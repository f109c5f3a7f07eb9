#include "app/worker/live_scene.h"

#include <utility>

#include "scenes/settings/table.h"

namespace spherelab {

SceneStatus LiveScene::load(const SceneSource& source) {
  SceneStatus status;
  status.serial = source.serial;
  const auto failure = attempt([&] {
    Sequence sequence(source.names, [&](Shot& shot) { shot = with_flags(shot, source.flags); });
    const Shot declared = sequence.declared_shot();
    const Span whole{0, sequence.count() - 1};
    sequence.require(declared.style.frame);
    Scene fresh = sequence.begin(whole);
    Shot shot = fresh.shot;
    shot.style = declared.style;
    status = {source.serial,
              "",
              flags_for(declared),
              flags_for(shot),
              sequence.sphere_count(),
              fresh.files,
              fresh.notes,
              sequence.has_data() ? whole.last + 1 : 0};

    *this = {};
    serial_ = source.serial;
    names_ = source.names;
    sequence_ = std::move(sequence);
    whole_ = whole;
    scene_ = std::move(fresh);
    scene_.notes.clear();
    asked_style_ = declared.style;
    asked_style_.frame = 0;
    tried_style_ = asked_style_;
    frame_status_ = facts();
  });
  if (failure) status.error = failure->message;
  return status;
}

FrameStatus LiveScene::facts() const {
  Shot asked;
  asked.style = asked_style_;
  const Choices& choices = sequence_->choices();
  return {"",
          flags_for(asked),
          sequence_->sphere_count(),
          choices.color_sources,
          choices.types,
          scene_.notes,
          choices.is_by_numbers ? scene_.shot.style.color_range : std::nullopt,
          choices.slice_middle};
}

bool LiveScene::needs_restyling(const Request& request) const {
  return sequence_->has_data() && with_flags({}, request.shot).style != tried_style_;
}

void LiveScene::restyle(Shot shot) {
  tried_style_ = shot.style;
  const auto failure = attempt([&] {
    // Finding the range reads two frames, which a step along the timeline must not wait for.
    Style at_old_frame = shot.style;
    at_old_frame.frame = asked_style_.frame;
    shot.style.color_range = at_old_frame == asked_style_
                                 ? scene_.shot.style.color_range
                                 : sequence_->with_range(shot.style, whole_).color_range;
    scene_ = sequence_->frame(shot);
    asked_style_ = tried_style_;
    own_materials_.clear();
    device_scenes_ = {};
  });
  frame_status_ = facts();
  if (failure) frame_status_->error = failure->message;
}

std::optional<Description> LiveScene::description() const {
  if (!sequence_->has_data() || is_edited()) return std::nullopt;
  Description description = sequence_->description();
  description.scene.shot = scene_.shot;
  return description;
}

bool LiveScene::follow(const Request& request) {
  Shot shot = with_flags({}, request.shot);
  if (needs_restyling(request)) restyle(shot);
  shot.style = scene_.shot.style;
  scene_.shot = shot;
  Shot rendered = scene_.shot;
  rendered.exposure = rendered.gamma = 0;  // These only come in when it is shown.
  const std::string settings = flags_for(rendered);
  const bool shot_changed = std::exchange(rendered_settings_, settings) != settings;

  if (std::exchange(edit_count_, request.edit_count) == request.edit_count) return shot_changed;
  for (const SphereEdit& edit : request.edits) apply(edit);
  device_scenes_ = {};
  return true;
}

void LiveScene::apply(const SphereEdit& edit) {
  if (edit.index >= scene_.spheres.size()) return;
  const auto [entry, is_new] = own_materials_.try_emplace(edit.index);
  if (is_new) entry->second = scene_.add_material({});
  scene_.materials[entry->second] = edit.material;
  scene_.spheres[edit.index] = edit.sphere;
  scene_.surfaces[edit.index] = {edit.color, entry->second};
}

}  // namespace spherelab
