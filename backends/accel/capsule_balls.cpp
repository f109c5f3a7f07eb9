#include "backends/accel/capsule_balls.h"

#include <algorithm>

#include "support/input_error.h"
#include "support/limits.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

/// Most of the ball around a longer piece would be empty.
std::uint32_t pieces_of(const kernel::TracedCapsule& capsule) {
  constexpr float kMostRadiiLong = 16;
  constexpr float kMostPieces = 64;
  return 1 + static_cast<std::uint32_t>(
                 std::min(capsule.length / (kMostRadiiLong * capsule.radius), kMostPieces - 1));
}

kernel::TracedCapsule traced(const Capsule& capsule, std::size_t index) {
  const Vec3d span = widen(capsule.end) - widen(capsule.start);
  const double size = length(span);
  return {capsule.start,
          capsule.radius,
          narrow(size > 0 ? span * (1 / size) : span),
          static_cast<float>(size),
          capsule.end,
          static_cast<std::uint32_t>(index)};
}

Sphere ball_around(const kernel::TracedCapsule& capsule, std::uint32_t piece) {
  const Vec3d step = (widen(capsule.end) - widen(capsule.start)) * (1.0 / pieces_of(capsule));
  const Vec3d middle = widen(capsule.start) + step * (piece + 0.5);
  const Vec3 center = narrow(middle);
  // A ray that grazes an end must not lose the ball to rounding.
  constexpr double kSlack = 1 + 1.0 / 64;
  return {center, static_cast<float>(kSlack * (length(step) / 2 + capsule.radius +
                                               length(widen(center) - middle)))};
}

}  // namespace

CapsuleBalls capsule_balls_of(const Scene& scene) {
  const std::size_t count = scene.capsules.size();
  CapsuleBalls all{std::vector<Sphere>(count), std::vector<kernel::TracedCapsule>(count)};
  parallel_for(count, 1U << 14, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      all.capsules[i] = traced(scene.capsules[i], scene.spheres.size() + i);
      all.balls[i] = ball_around(all.capsules[i], 0);
    }
  });
  for (std::size_t i = 0; i < count; ++i) {
    const kernel::TracedCapsule capsule = all.capsules[i];
    for (std::uint32_t piece = 1; piece < pieces_of(capsule); ++piece) {
      all.capsules.push_back(capsule);
      all.balls.push_back(ball_around(capsule, piece));
    }
    if (scene.spheres.size() + all.balls.size() > limits::kSpheres)
      throw InputError("a scene holds at most {} spheres and pieces of capsules", limits::kSpheres);
  }
  return all;
}

}  // namespace spherelab
