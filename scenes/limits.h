#pragma once

#include <cstddef>
#include <cstdint>

/// Everything that input is held to. docs/scenes.md lists the same figures.
namespace spherelab::limits {

constexpr std::uint32_t kImageSide = 32768;
constexpr std::uint64_t kPixels = 1U << 28;
constexpr std::uint32_t kSamples = 1U << 24;
constexpr std::uint32_t kDepth = 10000;
constexpr std::size_t kSpheres = 1'000'000'000;

/// Lengths get squared in single precision, which must neither overflow nor vanish.
constexpr double kLargestLength = 1e15;
constexpr double kSmallestRadius = 1e-15;

constexpr std::size_t kLineBytes = 1U << 20;
constexpr std::size_t kIncludeDepth = 32;

}  // namespace spherelab::limits
