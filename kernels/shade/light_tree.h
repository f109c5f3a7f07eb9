#pragma once

#include "kernels/math/transcendental.h"
#include "kernels/trace/ray.h"

// A BVH of lamps, which picks each by about what it can give to a point. Conty Estevez and Kulla,
// "Importance Sampling of Many Lights with Adaptive Tree Splitting", 2018.

namespace spherelab::kernel {

/// A box of lamps.
struct alignas(16) LampCluster {
  static constexpr uint32 kLeaf = 1U << 31;

  Vec3 center;
  float power;  ///< As a share of all.
  Vec3 half_size;
  uint32 link;  ///< To its fork; or kLeaf, plus the lamp's place in the list of lights.
};

/// Fork n parts the leaves whose rank is below n from the others.
struct LightFork {
  LampCluster left, right;
};

struct LightTree {
  const LightFork* forks;
  uint32 root;  ///< A link.
  Vec3 origin;  ///< Of the boxes.
};

/// A point that light is wanted for.
struct Receiver {
  Point point;
  Vec3 normal;
  uint32 sphere;
  bool is_two_sided;
};

struct LightChoice {
  uint32 light;
  float chance;
};

/// One point's way down a LightTree.
class LightDescent {
 public:
  SPHERELAB_FN LightDescent(const LightTree& tree, const Receiver& receiver)
      : tree_(tree), receiver_(receiver), position_(-vector_to(tree.origin, receiver.point)) {}

  /// Neighbouring values of `u` pick neighbouring lamps, so even numbers stay even.
  SPHERELAB_FN LightChoice choose(float u) const {
    float start = 0;
    return descend([&](uint32 /*fork*/, float left_chance) {
      const bool goes_left = u < start + left_chance;
      if (!goes_left) start += left_chance;
      return goes_left;
    });
  }

  SPHERELAB_FN float chance_of(uint32 rank) const {
    return descend([&](uint32 fork, float /*left_chance*/) { return rank < fork; }).chance;
  }

 private:
  template <class Turn>
  SPHERELAB_FN LightChoice descend(const Turn& goes_left) const {
    uint32 link = tree_.root;
    float chance = 1;
    SPHERELAB_NO_UNROLL
    while (link < LampCluster::kLeaf) {
      const LampCluster left = load(&tree_.forks[link].left);
      const LampCluster right = load(&tree_.forks[link].right);
      const float to_left = importance(left);
      const float to_right = importance(right);
      const float scale = chance / max(to_left + to_right, 0x1p-126f);
      const bool is_left = goes_left(link, to_left * scale);
      chance = (is_left ? to_left : to_right) * scale;
      link = is_left ? left.link : right.link;
    }
    return {link - LampCluster::kLeaf, chance};
  }

  /// About the irradiance from `cluster`. It is 0 only if that is wholly below the horizon.
  SPHERELAB_FN float importance(const LampCluster& cluster) const {
    const Vec3 to_center = cluster.center - position_;
    const float nearness =
        rough_rsqrt(max(length_squared(to_center), 0.25f * length_squared(cluster.half_size)));
    const float top =
        add_dot(dot(to_center, receiver_.normal), cluster.half_size, abs(receiver_.normal));
    const float cosine = receiver_.is_two_sided ? 1.0f : saturate(top * nearness);
    return cluster.power * cosine * square(nearness);
  }

  const LightTree& tree_;
  const Receiver& receiver_;
  Vec3 position_;
};

}  // namespace spherelab::kernel
