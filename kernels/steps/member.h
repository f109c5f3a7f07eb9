#pragma once

#include "kernels/trace/tree.h"

// All that builders know of a primitive: a box and a ball around it, whether its surface passes
// through a cube, and whether it is another's twin. Of a capsule they know only its balls.

namespace spherelab::kernel {

/// A sphere's surface, thickened to cover rounding.
struct Shell {
  Vec3 center;
  float inner, outer;

  SPHERELAB_FN Box bounds() const { return {center - splat(outer), center + splat(outer)}; }

  SPHERELAB_FN bool meets_cube(Vec3 middle, float half_side) const {
    const Vec3 apart = abs(middle - center);
    return both(length_squared(native_max(apart - splat(half_side), splat(0))) <= square(outer),
                length_squared(apart + splat(half_side)) >= square(native_max(inner, 0.0f)));
  }
};

/// A primitive and its index in the scene.
struct Member {
  Vec3 center;
  float size;  ///< The radius of the ball around it.
  uint32 index;

  SPHERELAB_FN Box bounds(Vec3 origin) const { return box_around({center, size}, origin); }

  /// In the space where a point p is at (p - origin) * scale + shift, and thicker by `margin`.
  SPHERELAB_FN Shell surface(Vec3 origin, float scale, Vec3 shift, float margin) const {
    const Vec3 relative = center - origin;
    const float blur = fma(kRoundingMargin * (sum_of_magnitudes(relative) + size), scale, margin);
    return {fma(relative, scale, shift), fma(size, scale, -blur), fma(size, scale, blur)};
  }
};

SPHERELAB_FN Member member_of(const Sphere& sphere, uint32 index) {
  return {sphere.center, abs(sphere.radius), index};
}

/// A later twin loses every tie, so all it could do is shadow the rays that leave the first.
SPHERELAB_FN bool are_twins(const Member& a, const Member& b) {
  return a.center.x == b.center.x && a.center.y == b.center.y && a.center.z == b.center.z &&
         a.size == b.size;
}

/// The primitives for a grid, a tree or tiles: capsules, and the spheres below a size. The others
/// are loose.
struct Bulk {
  const Sphere* spheres;
  uint32 count;  ///< Of all spheres and balls.
  float loose_size;
  uint32 first_ball;

  SPHERELAB_FN Member operator[](uint32 index) const {
    return member_of(load(spheres + index), index);
  }
  /// Then it is solid, and has no twin.
  SPHERELAB_FN bool is_ball(const Member& member) const { return member.index >= first_ball; }
  SPHERELAB_FN bool holds(const Member& member) const {
    return member.size < loose_size || is_ball(member);
  }
};

}  // namespace spherelab::kernel
