#include "scenes/load/orientation.h"

#include <array>

#include "scenes/model/camera_path.h"
#include "scenes/model/projection.h"
#include "scenes/model/statistics.h"

namespace spherelab {
namespace {

constexpr Vec3d kZ{0, 0, 1};

/// How points around the origin spread. Its axes come from power iteration, which needs only basic
/// operations and so gives the same bits anywhere.
class Scatter {
 public:
  explicit Scatter(std::span<const Vec3d> points) {
    for (const Vec3d p : points)
      rows_ = {rows_[0] + p * p.x, rows_[1] + p * p.y, rows_[2] + p * p.z};
    longest = widest(normalize({1, 0.01, 0.001}), {});
    const ViewAxes across = view_axes(longest, kZ);
    const bool is_line = std::max(along(across.up), along(across.right)) <= 1e-9 * along(longest);
    middling = is_line ? across.up
                       : widest(along(across.up) >= along(across.right) ? across.up : across.right,
                                longest);
    thinnest = cross(longest, middling);
    is_flat = is_line || along(thinnest) <= 1e-3 * along(middling);
  }

  Vec3d longest, middling, thinnest;
  bool is_flat;

 private:
  Vec3d stretched(Vec3d v) const { return {dot(rows_[0], v), dot(rows_[1], v), dot(rows_[2], v)}; }
  double along(Vec3d axis) const { return dot(axis, stretched(axis)); }

  Vec3d widest(Vec3d axis, Vec3d excluded) const {
    for (int i = 0; i < 100; ++i) {
      const Vec3d whole = stretched(axis);
      const Vec3d next = whole - excluded * dot(whole, excluded);
      if (length(next) > 0) axis = normalize(next);
    }
    return axis;
  }

  std::array<Vec3d, 3> rows_;
};

/// A filled box has 48% of its centres outside the ellipsoid that fits it, and a molecule few.
bool fills_its_box(std::span<const Vec3d> points) {
  Bounds box;
  for (const Vec3d point : points) box.add(point);
  const Vec3d half = (box.high - box.low) * 0.5;
  const auto in_corners = std::ranges::count_if(points, [&](Vec3d point) {
    const Vec3d offset = point - box.center();
    return length({offset.x / half.x, offset.y / half.y, offset.z / half.z}) > 1;
  });
  return points.size() >= 50 && 10 * static_cast<std::size_t>(in_corners) > 3 * points.size();
}

void turn_to_broad_side(Camera& camera, std::span<const Sphere> spheres, bool are_atoms) {
  const Bulk bulk = bulk_of(spheres);
  std::vector<Vec3d> points;
  for (const Sphere& sphere : sampled(spheres, 20'000)) {
    if (!bulk.is_stray(sphere)) points.push_back(widen(sphere.center));
  }
  Vec3d sum;
  for (const Vec3d point : points) sum = sum + point;
  for (Vec3d& point : points) point = point - sum * (1 / static_cast<double>(points.size()));
  const Scatter scatter(points);
  if (!scatter.is_flat && (!are_atoms || fills_its_box(points))) return;
  camera.view = scatter.thinnest;
  camera.up = scatter.middling;
  if (!scatter.is_flat || are_atoms) return;

  // The sheet of a two-dimensional simulation keeps its axes level.
  for (const Vec3d side : {Vec3d{1, 0, 0}, {0, -1, 0}, kZ}) {
    if (std::abs(dot(scatter.thinnest, side)) < 0.999) continue;
    camera.view = side;
    camera.up = side == kZ ? Vec3d{0, 1, 0} : kZ;
  }
}

}  // namespace

Vec3d usual_view(Vec3d up) {
  up = normalize(up);
  const Vec3d front = std::abs(up.z) < 0.7 ? kZ : Vec3d{0, -1, 0};
  const Vec3d right = normalize(cross(up, front));
  return normalize(cross(right, up) * 0.82 + right * 0.45 + up * 0.35);
}

void orient_camera(Scene& scene, LazySubject& subject, bool are_atoms) {
  const Settings& settings = scene.settings;
  const std::span<const Sphere> spheres = scene.spheres;
  Camera& camera = scene.settings.camera;
  start_at_first_key(camera);
  if (camera.eye) return;
  if (!camera.up) camera.up = subject.get().up_from_floor();
  const bool has_up = camera.up.has_value();
  if (!has_up) camera.up = kZ;
  if (camera.view) return;
  camera.view = usual_view(*camera.up);
  // Keys that name sides, and a floor, want the axes upright.
  const bool is_upright =
      has_up || settings.render.floor ||
      std::ranges::any_of(camera.keys, [](const CameraKey& key) { return key.view || key.eye; });
  if (!is_upright && spheres.size() > 1)
    turn_to_broad_side(camera, spheres, are_atoms && !settings.data.style.shows_cell());
  if (!settings.data.style.slice) return;

  const Vec3d cut = normalize(*settings.data.style.slice);
  const double facing = dot(*camera.view, cut);
  if (facing >= 0.7) return;
  const Vec3d view = cut + (*camera.view - cut * facing) * 0.6;
  if (!settings.render.floor || dot(view, *camera.up) > 0) camera.view = view;
}

}  // namespace spherelab
