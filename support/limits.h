#pragma once

#include <cstddef>
#include <cstdint>

/// Everything that input is held to. docs/limits.md lists the same figures.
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
constexpr std::size_t kKeyDepth = 32;
constexpr std::size_t kIncludeDepth = 32;
constexpr std::size_t kIncludedFiles =
    4096;  ///< In all: a few files that each include the next twice make billions.

constexpr std::size_t kColumns = 4096;
constexpr std::size_t kLabels = 1U << 20;  ///< Distinct words in one column of one frame.
constexpr std::size_t kLabelBytes = 1024;
constexpr std::size_t kIdleLines = 1U << 22;     ///< In a row, with no particle on any of them.
constexpr std::size_t kCommentLines = 1U << 16;  ///< Above the header of a table.
constexpr int kTitleLines = 100;                 ///< There too: those that are no comments.
constexpr std::size_t kLinesInRow = 1000;        ///< Of a table, whose cells may hold line breaks.
constexpr std::size_t kFrames = 1U << 23;

/// Files that are parsed whole take ten to twenty times their size in memory.
constexpr std::size_t kWholeTextBytes = 64U << 20;
constexpr std::size_t kJsonBytes = 16U << 20;
constexpr std::size_t kMmcifBytes = 1U << 30;

/// A trajectory may be of any size, so past `kFreelyInflatedBytes` the limit on compression is a
/// ratio. Coordinates shrink to about a third, and those of a perfect lattice to a fiftieth.
constexpr std::uint64_t kFreelyInflatedBytes = 128U << 20;
constexpr std::uint64_t kInflationRatio = 200;

}  // namespace spherelab::limits
