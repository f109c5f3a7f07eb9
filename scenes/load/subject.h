#pragma once

#include <algorithm>
#include <array>

#include "scenes/load/hull.h"
#include "scenes/model/statistics.h"

namespace spherelab {

/// The spheres that a picture is about: not floors and walls, distant lamps, or the few that have
/// strayed far from the rest. It refers to the scene.
class Subject {
 public:
  /// `passing` is where it goes in a movie's other frames. It refers to those too.
  explicit Subject(const Scene& scene, std::span<const Ball> passing = {});

  bool includes(std::size_t index) const;

  template <class Visit>
  void for_each(const Visit& visit) const {
    if (scene_.spheres.empty() && scene_.capsules.empty() && passing_.empty()) visit(Vec3d{}, 1.0);
    for (const Ball& ball : passing_) visit(ball.center, ball.radius);
    for (std::size_t i = 0; i < scene_.capsules.size(); ++i) {
      const Capsule& capsule = scene_.capsules[i];
      const bool is_outline = i + scene_.outline_capsules >= scene_.capsules.size();
      // An edge may pass through a corner of the picture, where an annotation is.
      for (int part = 1; is_outline && part < 32; ++part) {
        visit(widen(capsule.start) + (widen(capsule.end) - widen(capsule.start)) * (part / 32.0),
              capsule.radius);
      }
      for (const Vec3 end : {capsule.start, capsule.end}) {
        if (is_whole_scene_ || is_outline || !std::ranges::all_of(bulks_, [&](const Bulk& bulk) {
              return bulk.is_stray({end, capsule.radius});
            }))
          visit(widen(end), capsule.radius);
      }
    }
    for (std::size_t i = 0; i < scene_.spheres.size(); ++i) {
      if (is_whole_scene_ || includes(i))
        visit(widen(scene_.spheres[i].center), std::abs(scene_.spheres[i].radius));
    }
  }

  /// `for_each`, as a value.
  Balls balls() const {
    return [this](const auto& visit) { for_each(visit); };
  }

  Bounds bounds() const;
  /// The axis along which it stands on a floor, if it does.
  std::optional<Vec3d> up_from_floor() const { return up_; }
  /// Of what the user may miss in the picture.
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  bool is_lamp(std::size_t index) const {
    return kernel::emits(scene_.materials[scene_.surfaces[index].material]);
  }
  bool is_stray(std::size_t index) const {
    return bulks_[index < scene_.second_frame ? 0 : 1].is_stray(scene_.spheres[index]);
  }
  void explain(std::size_t strays, const std::vector<std::size_t>& lamps,
               const std::vector<std::size_t>& large);
  std::optional<Vec3d> floor_normal(const Sphere& sphere) const;
  bool is_backdrop(const Sphere& sphere) const;

  const Scene& scene_;
  std::span<const Ball> passing_;

  std::array<Bulk, 2> bulks_;  ///< Of each frame.
  double small_;               ///< A typical radius.
  double largest_;             ///< Past this radius, a sphere may be a backdrop.
  Bounds core_;                ///< Of those that are neither so large nor strays nor lamps.
  bool has_lamps_ = false;     ///< As against glowing particles, which are many.
  bool is_whole_scene_ = false;
  std::optional<Vec3d> up_;
  std::vector<std::string> notes_;
};

/// Finding the subject visits every sphere, so it is done at most once for a camera. Outlines may
/// be added to the scene meanwhile.
class LazySubject {
 public:
  explicit LazySubject(const Scene& scene, std::span<const Ball> passing = {})
      : scene_(scene), passing_(passing) {}

  const Subject& get() { return subject_ ? *subject_ : subject_.emplace(scene_, passing_); }

 private:
  const Scene& scene_;
  std::span<const Ball> passing_;
  std::optional<Subject> subject_;
};

}  // namespace spherelab
