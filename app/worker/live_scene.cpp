#include "app/worker/live_scene.h"

#include <utility>

#include "scenes/load.h"
#include "scenes/shot/framing.h"
#include "scenes/shot/settings.h"

namespace spherelab {

SceneNews LiveScene::load(const SceneSource& source) {
  SceneNews news;
  news.serial = source.serial;
  const auto failure = attempt([&] {
    Scene fresh = load_scene(source.name);
    fresh.shot = with_flags(fresh.shot, source.flags);
    news.declared = flags_for(fresh.shot);
    complete_shot(fresh);
    *this = {};
    scene_ = std::move(fresh);
  });
  if (failure) {
    news.error = failure->message;
    return news;
  }
  serial_ = source.serial;
  name_ = source.name;
  news.shot = flags_for(scene_.shot);
  news.spheres = scene_.spheres.size();
  news.files = scene_.files;
  news.notes = scene_.notes;
  return news;
}

bool LiveScene::follow(const Request& request) {
  scene_.shot = with_flags({}, request.shot);
  Shot rendered = scene_.shot;
  rendered.exposure = rendered.gamma = 0;  // These only come in when it is shown.
  const std::string settings = flags_for(rendered);
  const bool shot_changed = std::exchange(rendered_settings_, settings) != settings;

  if (std::exchange(edit_count_, request.edit_count) == request.edit_count) return shot_changed;
  for (const SphereEdit& edit : request.edits) apply(edit);
  worlds_ = {};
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
