#include "scenes/load/framing.h"

#include <algorithm>
#include <span>

#include "scenes/load/orientation.h"
#include "scenes/model/projection.h"
#include "scenes/model/statistics.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

double size_of(const Sphere& sphere) { return std::abs(sphere.radius); }

/// The least distance from `target` at which the whole subject is in view, with a margin.
double distance_to_fit(const Subject& subject, Vec3d target, const ViewAxes& axes,
                       const Scene& scene) {
  const Settings& settings = scene.settings;
  constexpr double kFilledFraction = 0.92;
  const double vertical = tangent_of_degrees(settings.camera.fov / 2) * kFilledFraction;
  const double beside_legend = scene.legend ? 1 - 2 * Legend::kMostWidth : 1;
  const double horizontal =
      vertical * settings.render.width / settings.render.height * beside_legend;
  double distance = 0;
  subject.for_each([&](Vec3d center, double radius) {
    const Vec3d offset = center - target;
    const double nearer_by = -dot(offset, axes.forward);
    const auto to_fit = [&](Vec3d axis, double slope) {
      const double aside = std::abs(dot(offset, axis));
      return settings.camera.ortho
                 ? (aside + radius) / slope
                 : (aside + radius * std::sqrt(1 + slope * slope)) / slope + nearer_by;
    };
    distance = std::max({distance, to_fit(axes.right, horizontal), to_fit(axes.up, vertical),
                         nearer_by + radius / kFilledFraction + settings.camera.near});
  });
  return distance;
}

double distance_to_fit(const Subject& subject, Vec3d view, Framing framing, const Scene& scene) {
  const Camera& camera = scene.settings.camera;
  std::vector<double> distances(framing == Framing::kAllRound ? 24 : 1);
  parallel_for(distances.size(), 1, [&](std::size_t side, std::size_t /*end*/) {
    const double degrees =
        360.0 * static_cast<double>(side) / static_cast<double>(distances.size());
    const ViewAxes axes = view_axes(turned(view, camera.upward(), degrees) * -1, camera.upward());
    distances[side] = distance_to_fit(subject, *camera.target, axes, scene);
  });
  return *std::max_element(distances.begin(), distances.end());
}

void aim_camera(Scene& scene, const Subject& subject, Vec3d view, Framing framing) {
  Camera& camera = scene.settings.camera;
  scene.notes.insert(scene.notes.end(), subject.notes().begin(), subject.notes().end());
  if (!camera.target) {
    camera.target = subject.bounds().center();
    if (camera.target == camera.eye) camera.target->z -= subject.bounds().diagonal();
  }
  if (!camera.eye) {
    // Seen along `up`, a turntable would not turn.
    if (length(cross(normalize(view), normalize(camera.upward()))) < 1e-9)
      camera.up = view_axes(view * -1, camera.upward()).up;
    camera.eye = *camera.target + normalize(view) * distance_to_fit(subject, view, framing, scene);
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
  Camera& camera = settings.camera;
  if (!camera.eye || !camera.target)
    aim_camera(scene, subject.get(), camera.view.value_or(usual_view(camera.upward())), framing);
  camera.view = std::nullopt;
  camera.up = camera.upward();
  if (length(*camera.target - *camera.eye) < limits::kSmallestRadius) {
    throw InputError("the camera's eye and target are the same point");
  }
  complete_occlusion(scene);
}

void complete_occlusion(Scene& scene) {
  if (!scene.settings.render.ao_distance)
    scene.settings.render.ao_distance = 16 * typical_radius(scene.spheres);
}

void reframe(Scene& scene) {
  Camera& camera = scene.settings.camera;
  const Vec3d view = camera.eye.value() - camera.target.value();
  camera.eye = camera.target = std::nullopt;
  camera.focus_distance = std::nullopt;
  aim_camera(scene, Subject(scene), view, Framing::kOneSide);
}

}  // namespace spherelab
