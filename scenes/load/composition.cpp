#include "scenes/load/composition.h"

#include <algorithm>
#include <array>
#include <functional>

#include "scenes/model/annotation_layout.h"
#include "support/parallel.h"

// A place in the picture is measured from its middle, rightwards and upwards, and is 1 at the
// margin. What has two of a thing has one for each of those axes.

namespace spherelab {
namespace {

constexpr double kFilledFraction = 0.92;

struct Interval {
  double low = -1, high = 1;

  double size() const { return high - low; }
  double middle() const { return (low + high) / 2; }
};

using Region = std::array<Interval, 2>;
using Pair = std::array<double, 2>;

struct Placement {
  double distance = 0;
  Pair aside = {};  ///< Of the camera from its line to the target, in the scene's lengths.
};

/// What a camera shows of the balls, from all the views together.
struct Silhouette {
  Region extent{{{HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, -HUGE_VAL}}};
  Region depths;           ///< Of the balls that reach furthest.
  unsigned boxes_met = 0;  ///< A bit for each.

  void add(std::size_t axis, Interval place, Interval depth) {
    if (place.low < extent[axis].low) depths[axis].low = depth.low;
    if (place.high > extent[axis].high) depths[axis].high = depth.high;
    extent[axis] = {std::min(extent[axis].low, place.low), std::max(extent[axis].high, place.high)};
  }
};

class Composer {
 public:
  Composer(const Scene& scene, const Balls& balls, std::span<const ViewAxes> views,
           Centering centering)
      : camera_(scene.settings.camera), balls_(balls), views_(views), centering_(centering) {
    const RenderSettings& render = scene.settings.render;
    slope_[1] = tangent_of_degrees(camera_.fov / 2) * kFilledFraction;
    slope_[0] = slope_[1] * render.width / render.height;

    const AnnotationLayout layout(captions_of(scene), scene.settings);
    const auto region_of = [&](const Box& box) {
      const auto place = [](double pixel, double side) {
        return (2 * pixel / side - 1) / kFilledFraction;
      };
      return Region{{{place(box.left, render.width), place(box.right, render.width)},
                     {-place(box.bottom, render.height), -place(box.top, render.height)}}};
    };
    if (layout.legend) {
      const double edge = region_of(layout.legend->box.grown(layout.size / 2))[0].low;
      room_[0].high = std::clamp(edge, kLeastRoom, 1.0);
    }
    for (const auto& box : {layout.label_box, layout.axes, layout.scale_bar}) {
      if (box) corners_.push_back(region_of(*box));
    }
  }

  Composition compose() {
    Placement placement = nearest();
    // The corners are most often empty, so room is given up only where they are not.
    for (int round = 0; round < 12; ++round) {
      if (centering_ == Centering::kNone && corners_.empty()) break;
      const Silhouette silhouette = center(placement);
      if (!give_way(silhouette)) break;
      placement = nearest();
    }
    const auto shift = [&](std::size_t axis) {
      const double share =
          -placement.aside[axis] / (slope_[axis] * placement.distance) * kFilledFraction / 2;
      return std::round(share * 1e4) / 1e4;
    };
    return {placement.distance, shift(0), shift(1)};
  }

 private:
  static constexpr double kLeastRoom = 0.2;

  /// Where the target has to show, unless that is free.
  std::optional<double> pinned(std::size_t axis) const {
    if (const auto shift = axis == 0 ? camera_.shift_x : camera_.shift_y)
      return std::clamp(2 * *shift / kFilledFraction, room_[axis].low + 0.1,
                        room_[axis].high - 0.1);
    if (centering_ == Centering::kNone) return 0;
    if (centering_ == Centering::kOnAxis && axis == 0) return room_[0].middle();
    return std::nullopt;
  }

  /// `work(view)` for each, side by side.
  template <class Work>
  auto for_each_view(const Work& work) const {
    std::vector<decltype(work(views_.front()))> results(views_.size());
    parallel_for(views_.size(), 1,
                 [&](std::size_t i, std::size_t /*end*/) { results[i] = work(views_[i]); });
    return results;
  }

  /// With the target in the picture's middle, the distance at which the balls touch each edge of
  /// the room: left, right, bottom and top. The last is that at which they are all in front.
  std::array<double, 5> distances_to_fit(const std::array<double, 4>& slopes) const {
    std::array<double, 4> secants{};
    for (std::size_t edge = 0; edge < 4; ++edge)
      secants[edge] = camera_.ortho ? 1 : std::sqrt(1 + slopes[edge] * slopes[edge]);
    std::array<double, 5> most{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL, 0};
    const auto from_each = for_each_view([&](const ViewAxes& view) {
      std::array<double, 5> own = most;
      balls_([&](Vec3d center, double radius) {
        const Vec3d offset = center - *camera_.target;
        const double nearer_by = -dot(offset, view.forward);
        const double x = dot(offset, view.right);
        const double y = dot(offset, view.up);
        const std::array aside{-x, x, -y, y};
        for (std::size_t edge = 0; edge < 4; ++edge) {
          own[edge] = std::max(own[edge], (aside[edge] + radius * secants[edge]) / slopes[edge] +
                                              (camera_.ortho ? 0 : nearer_by));
        }
        own[4] = std::max(own[4], nearer_by + radius / kFilledFraction + camera_.near);
      });
      return own;
    });
    for (const auto& own : from_each) {
      for (std::size_t i = 0; i < most.size(); ++i) most[i] = std::max(most[i], own[i]);
    }
    return most;
  }

  Placement nearest() const {
    const std::array slopes{-room_[0].low * slope_[0], room_[0].high * slope_[0],
                            -room_[1].low * slope_[1], room_[1].high * slope_[1]};
    const std::array<double, 5> touching = distances_to_fit(slopes);
    Placement placement{touching[4]};
    // A step aside gains as much at one edge as it loses at the other.
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const double low = slopes[2 * axis], to_low = touching[2 * axis];
      const double high = slopes[2 * axis + 1], to_high = touching[2 * axis + 1];
      const auto pin = pinned(axis);
      placement.distance = std::max(placement.distance,
                                    pin ? std::max(to_low * (low / (low + *pin * slope_[axis])),
                                                   to_high * (high / (high - *pin * slope_[axis])))
                                        : (to_low * low + to_high * high) / (low + high));
    }
    const double distance = placement.distance;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const double least = (touching[2 * axis + 1] - distance) * slopes[2 * axis + 1];
      const double most = (distance - touching[2 * axis]) * slopes[2 * axis];
      const auto pin = pinned(axis);
      placement.aside[axis] = pin ? -*pin * slope_[axis] * distance : (least + most) / 2;
    }
    return placement;
  }

  void add_ball(Silhouette& silhouette, Pair offset, double depth, double radius) const {
    Pair gap_scale{};
    Region place;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      // The two planes through the eye that touch it.
      const double x = offset[axis];
      const double squared = camera_.ortho ? depth * depth : depth * depth - radius * radius;
      const double reach = radius * (camera_.ortho ? depth : std::sqrt(x * x + squared));
      const double scale = 1 / (squared * slope_[axis]);
      place[axis] = {(x * depth - reach) * scale, (x * depth + reach) * scale};
      gap_scale[axis] = 2 / place[axis].size();
      silhouette.add(axis, place[axis], {depth, depth});
    }
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      const auto gap = [&](std::size_t axis) {
        const double middle = place[axis].middle();
        const Interval box = corners_[i][axis];
        return (std::clamp(middle, box.low, box.high) - middle) * gap_scale[axis];
      };
      if (gap(0) * gap(0) + gap(1) * gap(1) < 1) silhouette.boxes_met |= 1U << i;
    }
  }

  Silhouette silhouette_from(const Placement& placement) const {
    const auto from_each = for_each_view([&](const ViewAxes& view) {
      Silhouette own;
      balls_([&](Vec3d center, double radius) {
        const Vec3d offset = center - *camera_.target;
        add_ball(own,
                 {dot(offset, view.right) - placement.aside[0],
                  dot(offset, view.up) - placement.aside[1]},
                 placement.distance + (camera_.ortho ? 0 : dot(offset, view.forward)), radius);
      });
      return own;
    });
    Silhouette all;
    for (const Silhouette& own : from_each) {
      for (std::size_t axis = 0; axis < 2; ++axis)
        all.add(axis, own.extent[axis], own.depths[axis]);
      all.boxes_met |= own.boxes_met;
    }
    return all;
  }

  /// Steps aside, by Newton's method, until the gaps at opposite edges look equal.
  Silhouette center(Placement& placement) const {
    for (int step = 0;; ++step) {
      const Silhouette silhouette = silhouette_from(placement);
      bool has_moved = false;
      for (std::size_t axis = 0; axis < 2 && step < 8; ++axis) {
        const double error = silhouette.extent[axis].middle() - room_[axis].middle();
        if (pinned(axis) || !(std::abs(error) > 1e-3)) continue;
        const Interval depths = silhouette.depths[axis];
        placement.aside[axis] += error * slope_[axis] * 2 / (1 / depths.low + 1 / depths.high);
        has_moved = true;
      }
      if (!has_moved) return silhouette;
    }
  }

  /// The room without `share` more of a corner box's width or height.
  Region without(const Region& box, std::size_t axis, double share) const {
    Region room = room_;
    Interval& side = room[axis];
    const double step = share * box[axis].size();
    if (box[axis].middle() > 0) {
      side.high = std::clamp(box[axis].low, side.high - step, side.high);
    } else {
      side.low = std::clamp(box[axis].high, side.low, side.low + step);
    }
    return room;
  }

  /// Takes a part of each box that is met from the room, along whichever axis costs less.
  bool give_way(const Silhouette& silhouette) {
    const auto worth = [&](const Region& room) {
      for (const Interval side : room) {
        if (side.low > -kLeastRoom || side.high < kLeastRoom) return 0.0;
      }
      return std::min(room[0].size() / silhouette.extent[0].size(),
                      room[1].size() / silhouette.extent[1].size());
    };
    bool has_changed = false;
    for (std::size_t i = 0; i < corners_.size(); ++i) {
      if ((silhouette.boxes_met >> i & 1) == 0) continue;
      const Region& box = corners_[i];
      const std::size_t axis = worth(without(box, 0, 1)) > worth(without(box, 1, 1)) ? 0 : 1;
      const Region room = without(box, axis, 0.25);
      if (!(worth(room) > 0) || room[axis].size() == room_[axis].size()) continue;
      room_ = room;
      has_changed = true;
    }
    return has_changed;
  }

  const Camera& camera_;
  const Balls& balls_;
  std::span<const ViewAxes> views_;
  Centering centering_;
  Pair slope_{};  ///< Of the line of sight through the place 1.
  Region room_;
  std::vector<Region> corners_;
};

}  // namespace

Composition compose(const Scene& scene, const Balls& balls, std::span<const ViewAxes> views,
                    Centering centering) {
  return Composer(scene, balls, views, centering).compose();
}

}  // namespace spherelab
