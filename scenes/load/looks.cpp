#include "scenes/load/looks.h"

#include <algorithm>
#include <cmath>

namespace spherelab {
namespace {

double lowest_along(const Subject& subject, Vec3d up) {
  double lowest = HUGE_VAL;
  subject.for_each(
      [&](Vec3d center, double radius) { lowest = std::min(lowest, dot(center, up) - radius); });
  return lowest;
}

/// From `target`, to nearly all of the subject. A box's corners would thin the cue out.
double reach_from(const Subject& subject, Vec3d target) {
  double sum = 0;
  double count = 0;
  subject.for_each([&](Vec3d center, double radius) {
    sum += dot(center - target, center - target) + radius * radius;
    ++count;
  });
  return std::sqrt(sum / count * 5 / 3);  // The radius of a ball with that mean square.
}

}  // namespace

void complete_looks(Settings& settings, LazySubject& subject) {
  RenderSettings& render = settings.render;
  const Camera& camera = settings.camera;
  const Vec3d up = normalize(camera.upward());
  if (render.floor && !render.floor_at) render.floor_at = lowest_along(subject.get(), up);
  if (render.depth_cue && !render.depth_cue_distance)
    render.depth_cue_distance = reach_from(subject.get(), *camera.target);
}

void check_looks(Scene& scene) {
  const RenderSettings& render = scene.settings.render;
  const Camera& camera = scene.settings.camera;
  const Vec3d up = normalize(camera.upward());
  const auto note = [&](const char* text) { scene.notes.emplace_back(text); };
  if (render.floor_at && !render.floor) note("--floor-at does nothing without --floor");
  if (render.depth_cue_distance && !render.depth_cue)
    note("--depth-cue-distance does nothing without --depth-cue");
  if ((render.floor || render.outline || render.depth_cue) && render.aov != Aov::kColor)
    note("--floor, --outline and --depth-cue do nothing to an --aov");
  if (!render.floor) return;
  const bool looks_down = dot(*camera.target - *camera.eye, up) < 0;
  if (camera.ortho ? !looks_down : dot(*camera.eye, up) <= *render.floor_at)
    note("the floor does not show, because the camera is not above it; --view or --up turns it");
  const Background& background = render.background;
  if (background.kind == BackgroundKind::kColor && kernel::max_component(background.color) == 0)
    note("the floor's shadows do not show on a black background");
}

}  // namespace spherelab
