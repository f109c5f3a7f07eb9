#include "scenes/shot/framing.h"

#include <algorithm>
#include <span>

#include "scenes/input_error.h"
#include "scenes/limits.h"
#include "scenes/shot/projection.h"
#include "scenes/statistics.h"

namespace spherelab {
namespace {

double size_of(const Sphere& sphere) { return std::abs(sphere.radius); }

/// The spheres that a picture is about. A far larger one around or under them is only a backdrop.
class Subject {
 public:
  explicit Subject(std::span<const Sphere> spheres) : spheres_(spheres) {
    // Not the median: in a small scene the walls may well be the majority.
    largest_ = 50 * typical_radius(spheres, 0.25);
    largest_ = std::max(largest_, 4 * bounds().diagonal());
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    if (spheres_.empty()) visit(Vec3d{}, 1.0);
    for (const Sphere& sphere : spheres_) {
      if (size_of(sphere) <= largest_) visit(widen(sphere.center), size_of(sphere));
    }
  }

  Bounds bounds() const {
    Bounds box;
    for_each([&](Vec3d center, double radius) { box.add(center, radius); });
    return box;
  }

 private:
  std::span<const Sphere> spheres_;
  double largest_;
};

/// From the front, a little to the right and above, so that no row or plane is seen end on.
Vec3d usual_line_of_sight(Vec3d up) {
  up = normalize(up);
  const Vec3d front = std::abs(up.z) < 0.7 ? Vec3d{0, 0, 1} : Vec3d{0, -1, 0};
  const Vec3d right = normalize(cross(up, front));
  return normalize(cross(right, up) * -0.82 - right * 0.45 - up * 0.35);
}

/// The least distance from `target` at which the whole subject is in view, with a margin.
double distance_to_fit(const Subject& subject, Vec3d target, const ViewAxes& axes,
                       const Shot& shot) {
  constexpr double kFilledFraction = 0.92;
  const double vertical = tangent_of_degrees(shot.camera.fov / 2) * kFilledFraction;
  const double horizontal = vertical * shot.width / shot.height;
  double distance = 0;
  subject.for_each([&](Vec3d center, double radius) {
    const Vec3d offset = center - target;
    const double nearer_by = -dot(offset, axes.forward);
    const auto to_fit = [&](Vec3d axis, double slope) {
      const double aside = std::abs(dot(offset, axis));
      return shot.camera.ortho
                 ? (aside + radius) / slope
                 : (aside + radius * std::sqrt(1 + slope * slope)) / slope + nearer_by;
    };
    distance = std::max({distance, to_fit(axes.right, horizontal), to_fit(axes.up, vertical),
                         nearer_by + radius / kFilledFraction + shot.camera.near});
  });
  return distance;
}

void aim_camera(Scene& scene, Vec3d line_of_sight) {
  Camera& camera = scene.shot.camera;
  const Subject subject(scene.spheres);
  if (!camera.target) {
    camera.target = subject.bounds().center();
    if (camera.target == camera.eye) camera.target->z -= subject.bounds().diagonal();
  }
  if (!camera.eye) {
    const ViewAxes axes = view_axes(line_of_sight, camera.up);
    camera.eye =
        *camera.target - axes.forward * distance_to_fit(subject, *camera.target, axes, scene.shot);
    const auto holds_eye = [&](const Sphere& s) {
      return length(*camera.eye - widen(s.center)) < size_of(s);
    };
    if (std::any_of(scene.spheres.begin(), scene.spheres.end(), holds_eye)) {
      scene.notes.emplace_back(
          "the framed camera is inside a large sphere; if that is a floor, set eye or up");
    }
  }
}

}  // namespace

void complete_shot(Scene& scene) {
  Shot& shot = scene.shot;
  if (std::uint64_t{shot.width} * shot.height > limits::kPixels) {
    throw InputError("{}x{} is more than {} pixels", shot.width, shot.height, limits::kPixels);
  }
  if (!shot.camera.eye || !shot.camera.target)
    aim_camera(scene, usual_line_of_sight(shot.camera.up));
  if (length(*shot.camera.target - *shot.camera.eye) < limits::kSmallestRadius) {
    throw InputError("the camera's eye and target are the same point");
  }
  if (!shot.ao_distance) shot.ao_distance = 16 * typical_radius(scene.spheres);
}

void reframe(Scene& scene) {
  Camera& camera = scene.shot.camera;
  const Vec3d line_of_sight = camera.target.value() - camera.eye.value();
  camera.eye = camera.target = std::nullopt;
  camera.focus_distance = std::nullopt;
  aim_camera(scene, line_of_sight);
}

}  // namespace spherelab
