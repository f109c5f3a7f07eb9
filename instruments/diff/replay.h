#pragma once

#include <optional>
#include <string>

#include "instruments/diff/causes.h"

namespace spherelab {

/// The same step on both sides. One is absent where its side's record ended first.
struct Parting {
  std::optional<kernel::Event> reference, candidate;

  const kernel::Event& either() const { return reference ? *reference : candidate.value(); }
};

/// The pixels whose bits differ, by what their rays did.
struct RouteCounts {
  std::uint64_t other_sphere = 0;  ///< Some ray hit something else, or its path was longer.
  std::uint64_t rounding = 0;      ///< All rays hit the same spheres.
  std::uint64_t unknown = 0;       ///< A recording build did not reproduce the pixel.
};

struct Replay {
  PixelPosition pixel;
  Rgba reference_value, candidate_value;

  /// Whether each recording build gave that value. If not, its steps are those of other code.
  bool reference_reproduced, candidate_reproduced;
  bool is_complete;  ///< False if the pixel had more steps than a record holds.

  std::optional<Parting> first_parting;
  std::optional<Parting> first_other_hit;
  RouteCounts routes;  ///< Over the whole picture.
};

/// Renders both sides again with their recording builds, and compares the steps of one pixel.
Replay replay_pixel(Session& session, const Side& reference, const Side& candidate,
                    PixelPosition pixel, const FrameOptions& options = {});

std::string_view name_of(kernel::Quantity quantity);

/// An event's value, in decimal and as its bits in hexadecimal.
std::string decimal_of(const kernel::Event& event);
std::string hex_of(const kernel::Event& event);

}  // namespace spherelab
