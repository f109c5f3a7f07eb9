#include "scenes/model/camera_path.h"

#include <algorithm>
#include <span>

#include "kernels/math/transcendental.h"
#include "scenes/model/projection.h"
#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {
namespace {

/// Seen along `up`, a picture would have no top, and so the camera stops just short of it.
constexpr double kSteepest = 89.999;

/// A key with nothing left out. Its angles are in degrees, from `front` and about `up`.
struct Pose {
  Vec3d eye, target, up, front;
  double fov, zoom;
  double azimuth = 0, elevation = 0;

  double distance() const { return length(eye - target); }
};

/// The shortest way to turn one unit vector into another.
struct Turn {
  Turn(Vec3d from, Vec3d to, Vec3d axis_if_opposite)
      : axis(cross(from, to)), degrees(degrees_of_direction(dot(from, to), length(axis))) {
    if (length(axis) < 1e-9) axis = axis_if_opposite;
  }

  Vec3d of(Vec3d vector, double share) const { return turned(vector, axis, degrees * share); }

  Vec3d axis;
  double degrees;
};

/// Within half a turn of 0. Half a turn itself goes anticlockwise.
double shortest(double degrees) { return degrees - 360 * std::ceil((degrees - 180.001) / 360); }

void add_angles(std::vector<Pose>& poses) {
  // `front` starts below the first eye that is not straight overhead, and tilts along with `up`.
  const Vec3d up = poses.front().up;
  const auto aside = std::ranges::find_if(poses, [&](const Pose& pose) {
    return length(cross(normalize(pose.eye - pose.target), up)) > 1e-6;
  });
  const Pose& leader = aside != poses.end() ? *aside : poses.front();
  poses.front().front = cross(view_axes(leader.target - leader.eye, up).right, up);
  Pose before = poses.front();
  for (Pose& pose : poses) {
    pose.front = Turn(before.up, pose.up, before.front).of(before.front, 1);
    const Vec3d view = normalize(pose.eye - pose.target);
    const double x = dot(view, pose.front);
    const double y = dot(view, cross(pose.up, pose.front));
    const double level = std::sqrt(x * x + y * y);
    pose.elevation = degrees_of_direction(level, dot(view, pose.up));
    pose.azimuth = before.azimuth;
    if (level > 1e-6) pose.azimuth += shortest(degrees_of_direction(x, y) - before.azimuth);
    before = pose;
  }
}

std::vector<Pose> poses_of(const Camera& camera) {
  std::vector<Pose> poses;
  Pose pose{camera.eye.value(), camera.target.value(), camera.upward(), {}, camera.fov,
            camera.zoom};
  bool is_eye_placed = false;  // Then a new target turns the camera; otherwise it carries it along.
  for (const CameraKey& key : camera.keys) {
    const Vec3d offset = key.view ? normalize(*key.view) * pose.distance() : pose.eye - pose.target;
    is_eye_placed = key.eye || (is_eye_placed && !key.view);
    pose.target = key.target.value_or(pose.target);
    pose.eye = is_eye_placed ? key.eye.value_or(pose.eye) : pose.target + offset;
    pose.up = normalize(key.up.value_or(pose.up));
    pose.fov = key.fov.value_or(pose.fov);
    pose.zoom = key.zoom.value_or(pose.zoom);
    if (pose.distance() < limits::kSmallestRadius)
      throw InputError("the eye and target of camera key {} are the same point", poses.size() + 1);
    poses.push_back(pose);
  }
  add_angles(poses);
  return poses;
}

/// Strictly ascending. Keys that name no frame are spread evenly between those that do.
std::vector<double> frames_of(std::span<const CameraKey> keys, const MovieTime& time) {
  std::vector<double> frames(keys.size());
  std::size_t placed = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i > 0 && i + 1 < keys.size() && !keys[i].frame) continue;
    frames[i] = keys[i].frame.value_or(i == 0 ? time.first : time.last);
    if (frames[i] < 0) frames[i] += time.last + 1;
    if (i == 0) continue;
    if (frames[i] <= frames[placed] && placed == 0 && !keys[0].frame && keys[i].frame)
      frames[0] = frames[i] - 1;
    if (frames[i] <= frames[placed]) frames[i] = frames[placed] + 1;
    const double step = (frames[i] - frames[placed]) / static_cast<double>(i - placed);
    for (++placed; placed < i; ++placed) frames[placed] = frames[placed - 1] + step;
  }
  return frames;
}

/// Fritsch and Butland's monotone cubic: its speed is continuous, it never overshoots a key, and
/// it rests between two equal ones.
class Spline {
 public:
  /// `now` is from the first of `frames` to the last, of which there are at least two.
  Spline(std::span<const double> frames, double now)
      : frames_(frames),
        from_(static_cast<std::size_t>(std::upper_bound(frames.begin(), frames.end() - 1, now) -
                                       frames.begin() - 1)),
        share_((now - frames[from_]) / (frames[from_ + 1] - frames[from_])) {}

  std::size_t from() const { return from_; }

  /// How far a value has come since the key `from`. `change(i)` is that from key i to the next.
  template <class Change>
  double progress(const Change& change) const {
    const auto speed_at = [&](std::size_t key) {
      if (key == 0 || key + 1 == frames_.size()) return 0.0;
      const double in = change(key - 1) / (frames_[key] - frames_[key - 1]);
      const double out = change(key) / (frames_[key + 1] - frames_[key]);
      return in * out > 0 ? 2 * in * out / (in + out) : 0.0;
    };
    const double t = share_;
    return change(from_) * t * t * (3 - 2 * t) +
           (frames_[from_ + 1] - frames_[from_]) * t * (1 - t) *
               (speed_at(from_) * (1 - t) - speed_at(from_ + 1) * t);
  }

  template <class Value>
  double linear(const Value& value) const {
    return value(from_) + progress([&](std::size_t i) { return value(i + 1) - value(i); });
  }

  /// For a size, which seems to change evenly when it changes by equal factors.
  template <class Value>
  double geometric(const Value& value) const {
    if (share_ == 1) return value(from_ + 1);
    const double doublings = progress([&](std::size_t i) {
      return double{kernel::log2(static_cast<float>(value(i + 1) / value(i)))};
    });
    return value(from_) * kernel::exp2(static_cast<float>(doublings));
  }

 private:
  std::span<const double> frames_;
  std::size_t from_;
  double share_;
};

Camera between_keys(Camera camera, std::span<const Pose> poses, const Spline& spline) {
  const Pose& from = poses[spline.from()];
  const Pose& to = poses[spline.from() + 1];
  const auto linear = [&](double Pose::*part) {
    return spline.linear([&](std::size_t i) { return poses[i].*part; });
  };
  const auto target = [&](double Vec3d::*axis) {
    return spline.linear([&](std::size_t i) { return poses[i].target.*axis; });
  };
  const auto tilt_after = [&](std::size_t i) {
    return Turn(poses[i].up, poses[i + 1].up, poses[i].front);
  };
  const Turn tilt = tilt_after(spline.from());
  const double tilted = spline.progress([&](std::size_t i) { return tilt_after(i).degrees; });
  const Vec3d up = turned(from.up, tilt.axis, tilted);
  const Vec3d level = turned(turned(from.front, tilt.axis, tilted), up, linear(&Pose::azimuth));
  const Vec3d view =
      turned(level, cross(level, up), std::clamp(linear(&Pose::elevation), -kSteepest, kSteepest));
  const double distance = spline.geometric([&](std::size_t i) { return poses[i].distance(); });
  camera.target = {target(&Vec3d::x), target(&Vec3d::y), target(&Vec3d::z)};
  const bool only_turns = from.eye == to.eye && from.target != to.target && camera.target != to.eye;
  camera.eye = only_turns ? from.eye : *camera.target + view * distance;
  camera.up = up;
  camera.fov = linear(&Pose::fov);
  camera.zoom = spline.geometric([&](std::size_t i) { return poses[i].zoom; });
  return camera;
}

}  // namespace

void start_at_first_key(Camera& camera) {
  if (camera.keys.empty()) return;
  const CameraKey& key = camera.keys.front();
  if (key.eye) camera.eye = key.eye;
  if (key.target) camera.target = key.target;
  if (key.view && !camera.eye) camera.view = key.view;
  if (key.up) camera.up = key.up;
  camera.fov = key.fov.value_or(camera.fov);
}

Camera camera_at(const Camera& camera, const MovieTime& time) {
  if (camera.keys.empty()) return camera;
  Camera moving = camera;
  if (camera.keys.size() == 1) moving.keys.emplace_back();
  const std::vector<Pose> poses = poses_of(moving);
  const std::vector<double> frames = frames_of(moving.keys, time);
  moving.keys.clear();
  return between_keys(moving, poses, {frames, std::clamp(time.now, frames.front(), frames.back())});
}

std::uint32_t pictures_along(const std::vector<CameraKey>& keys) {
  constexpr std::uint32_t kUsualPictures = 120;  // Unless the last key names a frame.
  const double last = keys.back().frame.value_or(-1);
  return last >= 0 ? static_cast<std::uint32_t>(std::ceil(last)) + 1 : kUsualPictures;
}

std::vector<Camera> cameras_along(Camera camera, std::size_t count) {
  if (camera.keys.size() < 2) return {camera_at(camera, {})};
  for (CameraKey& key : camera.keys) key.frame.reset();
  const std::size_t legs = camera.keys.size() - 1;
  const std::size_t steps = (count + legs - 1) / legs * legs;
  std::vector<Camera> cameras;
  for (std::size_t i = 0; i <= steps; ++i)
    cameras.push_back(camera_at(camera, {static_cast<double>(i), 0, static_cast<double>(steps)}));
  return cameras;
}

}  // namespace spherelab
