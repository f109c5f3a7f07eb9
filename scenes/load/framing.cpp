#include "scenes/load/framing.h"

#include <algorithm>
#include <span>

#include "scenes/load/composition.h"
#include "scenes/load/looks.h"
#include "scenes/load/orientation.h"
#include "scenes/model/camera_path.h"
#include "scenes/model/captions.h"
#include "scenes/model/projection.h"
#include "scenes/model/statistics.h"
#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {
namespace {

double size_of(const Sphere& sphere) { return std::abs(sphere.radius); }

/// Those from which the subject must be in view: along the keys until one places the eye itself,
/// and on a turntable all round each of them.
std::vector<ViewAxes> views_to_frame(Camera camera, Vec3d view, Framing framing) {
  const int sides = framing == Framing::kAllRound ? 24 : 1;
  std::vector<ViewAxes> views;
  const auto add = [&](Vec3d side, Vec3d up) {
    for (int i = 0; i < sides; ++i)
      views.push_back(view_axes(turned(side, up, 360.0 * i / sides) * -1, up));
  };
  camera.keys.erase(
      std::ranges::find_if(camera.keys, [](const CameraKey& key) { return key.eye.has_value(); }),
      camera.keys.end());
  if (camera.keys.empty()) {
    add(view, camera.upward());
    return views;
  }
  for (CameraKey& key : camera.keys) key.target.reset();
  camera.target = Vec3d{};
  camera.eye = view;
  for (const Camera& along : cameras_along(camera, sides == 1 ? 48 : 4))
    add(*along.eye, along.upward());
  return views;
}

/// The floor under the balls, where their shadow begins.
void add_footprint(std::vector<Ball>& balls, Vec3d up) {
  double floor = HUGE_VAL;
  for (const Ball& ball : balls) floor = std::min(floor, dot(ball.center, up) - ball.radius);
  const std::size_t count = balls.size();
  for (std::size_t i = 0; i < count; ++i) {
    const double height = dot(balls[i].center, up) - floor;
    balls.push_back({balls[i].center - up * height, balls[i].radius / 2 + height / 16});
  }
}

void place_eye(Scene& scene, const Subject& subject, Vec3d view, Framing framing,
               bool has_own_target) {
  Camera& camera = scene.settings.camera;
  const std::vector<ViewAxes> views = views_to_frame(camera, view, framing);
  Composition composition{};
  if (has_own_target) {
    composition = compose(scene, subject.balls(), views, Centering::kNone);
  } else {
    // Centring looks at them many times.
    std::vector<Ball> hull = hull_of(subject.balls());
    if (scene.settings.render.floor) add_footprint(hull, normalize(camera.upward()));
    composition = compose(scene, balls_in(hull), views,
                          framing == Framing::kAllRound ? Centering::kOnAxis : Centering::kFree);
  }
  camera.eye = *camera.target + normalize(view) * composition.distance;
  if (!camera.shift_x && composition.shift_x != 0) camera.shift_x = composition.shift_x;
  if (!camera.shift_y && composition.shift_y != 0) camera.shift_y = composition.shift_y;
}

void aim_camera(Scene& scene, const Subject& subject, Vec3d view, Framing framing) {
  Camera& camera = scene.settings.camera;
  scene.notes.insert(scene.notes.end(), subject.notes().begin(), subject.notes().end());
  const bool has_own_target = camera.target.has_value();
  if (!has_own_target) {
    camera.target = subject.bounds().center();
    if (camera.target == camera.eye) camera.target->z -= subject.bounds().diagonal();
  }
  if (!camera.eye) {
    // Seen along `up`, a turntable would not turn.
    if (camera.keys.empty() && length(cross(normalize(view), normalize(camera.upward()))) < 1e-9)
      camera.up = view_axes(view * -1, camera.upward()).up;
    place_eye(scene, subject, view, framing, has_own_target);
    const auto holds_eye = [&](const Sphere& s) {
      return length(*camera.eye - widen(s.center)) < size_of(s);
    };
    if (std::ranges::any_of(scene.spheres, holds_eye)) {
      scene.notes.emplace_back(
          "the framed camera is inside a large sphere; if that is a floor, set eye or up");
    }
  }
}

}  // namespace

void complete_settings(Scene& scene, Framing framing) {
  LazySubject subject(scene);
  complete_settings(scene, subject, framing);
}

void complete_settings(Scene& scene, LazySubject& subject, Framing framing) {
  Settings& settings = scene.settings;
  if (std::uint64_t{settings.render.width} * settings.render.height > limits::kPixels) {
    throw InputError("{}x{} is more than {} pixels", settings.render.width, settings.render.height,
                     limits::kPixels);
  }
  check_annotations(scene);
  Camera& camera = settings.camera;
  start_at_first_key(camera);
  if (settings.render.floor && !camera.up && !camera.eye && !camera.target)
    camera.up = subject.get().up_from_floor().value_or(Vec3d{0, 0, 1});
  if (!camera.eye || !camera.target)
    aim_camera(scene, subject.get(), camera.view.value_or(usual_view(camera.upward())), framing);
  camera.view = std::nullopt;
  camera.up = camera.upward();
  if (length(*camera.target - *camera.eye) < limits::kSmallestRadius) {
    throw InputError("the camera's eye and target are the same point");
  }
  complete_occlusion(scene, subject);
  complete_looks(settings, subject);
  check_looks(scene);
}

void complete_occlusion(Scene& scene, LazySubject& subject) {
  RenderSettings& render = scene.settings.render;
  if (render.ao_distance) return;
  render.ao_distance = 16 * typical_radius(scene.spheres);
  // A figure must show a hollow of any size.
  if (render.integrator == Integrator::kStudio)
    render.ao_distance = std::max(*render.ao_distance, subject.get().bounds().diagonal());
}

void reframe(Scene& scene) {
  Camera& camera = scene.settings.camera;
  const Vec3d view = camera.eye.value() - camera.target.value();
  camera.eye = camera.target = std::nullopt;
  camera.focus_distance = camera.shift_x = camera.shift_y = std::nullopt;
  camera.zoom = 1;
  aim_camera(scene, Subject(scene), view, Framing::kOneSide);
}

}  // namespace spherelab
