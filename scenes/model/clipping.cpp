#include "scenes/model/clipping.h"

#include <fmt/core.h>

#include <algorithm>

namespace spherelab {

void Clipping::add(const Scene& frame) {
  ++frames_;
  const std::optional<Range>& range = frame.settings.data.style.color_range;
  if (!frame.values || !range) return;
  const auto [low, high] = *frame.values;
  const double unseen = (range->high - range->low) / 256;  // One colour of the map.
  if (low >= range->low - unseen && high <= range->high + unseen) return;
  if (clipped_++ == 0) shown_ = reached_ = *range;
  reached_ = {std::min(reached_.low, low), std::max(reached_.high, high)};
}

std::optional<std::string> Clipping::note() const {
  if (clipped_ == 0) return std::nullopt;
  return fmt::format(
      "colours are clipped in {} of {} frames, whose values go beyond the range {:g} to {:g}; "
      "--color-range={:g},{:g} holds them all",
      clipped_, frames_, shown_.low, shown_.high, reached_.low, reached_.high);
}

}  // namespace spherelab
