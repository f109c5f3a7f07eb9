#pragma once

#include "kernels/trace/box.h"
#include "kernels/trace/contact.h"
#include "kernels/traits.h"

// Where glass spheres overlap, a point is in the medium of the smallest one around it, and a hollow
// is filled with air. A ray asks at each surface, so it carries no state that could go astray.

namespace spherelab::kernel {

/// A node of a BVH, in depth-first order.
struct alignas(16) MediumNode {
  Vec3 low;
  uint32 next;  ///< The first node that is not below this one.
  Vec3 high;
  uint32 sphere;  ///< kNoSphere unless it is a leaf.
};

/// The glass spheres that overlap other glass.
struct Media {
  const MediumNode* nodes;
  const float* indices;  ///< Of refraction, for each node that is a leaf.
  uint32 node_count;
  Vec3 origin;  ///< Of the boxes.

  SPHERELAB_FN bool exist() const { return may_have(Feature::kMedia) && node_count > 0; }
};

/// The leaves that matter to a point on one sphere.
struct Surroundings {
  static constexpr uint32 kNone = ~0U;

  uint32 own = kNone;
  uint32 around = kNone;       ///< The smallest other sphere that the point is in.
  bool is_overridden = false;  ///< That one is the smaller, so it is on both sides of the surface.
};

/// `is_solid` promises that the point's own sphere is among the media if it overlaps one.
SPHERELAB_FN Surroundings surroundings_of(const Media& media, const Sphere* spheres,
                                          const Contact& contact, bool is_solid) {
  const Vec3 position = -vector_to(media.origin, contact.point);
  const Vec3 blur = splat(kRoundingMargin * sum_of_magnitudes(contact.point.offset));
  const uint64 own_rank = Hit::rank(abs(contact.radius), contact.sphere);
  uint64 least = ~uint64{0};
  Surroundings found;
  SPHERELAB_NO_UNROLL
  for (uint32 next = 0; next < media.node_count && !found.is_overridden;) {
    const uint32 i = next;
    const MediumNode node = load(media.nodes + i);
    const bool is_near = overlap({node.low, node.high}, {position - blur, position + blur});
    next = is_near ? i + 1 : node.next;
    if (!is_near || node.sphere == kNoSphere) continue;
    const Sphere other = load(spheres + node.sphere);
    const uint64 rank = Hit::rank(abs(other.radius), node.sphere);
    if (rank == own_rank) {
      found.own = i;
    } else if (rank < least &&
               length_squared(vector_to(other.center, contact.point)) < square(other.radius)) {
      least = rank;
      found.around = i;
    }
    found.is_overridden = least < own_rank && (is_solid || found.own != Surroundings::kNone);
  }
  return found;
}

}  // namespace spherelab::kernel
