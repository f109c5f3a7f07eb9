// What a Sequence finds out about a span of frames before the first is rendered.

#include <algorithm>

#include "scenes/load/sequence.h"
#include "support/failure.h"

namespace spherelab {
namespace {

/// Evenly spread between the ends: all that a fraction of a second can read, or in a long run of
/// large frames a few. Only the span and the data decide which, so that every shard agrees.
std::vector<std::size_t> frames_between(Span span, std::size_t particles) {
  constexpr std::size_t kParticles = 1U << 22, kMostFrames = 1000, kMostLargeFrames = 16;
  const std::size_t steps = span.last - span.first;
  if (steps < 2) return {};
  const std::size_t affordable = std::min(kParticles / (particles + 1), kMostFrames);
  std::vector<std::size_t> frames(
      std::min(steps - 1, std::max(affordable, std::min(steps / 8, kMostLargeFrames))));
  for (std::size_t i = 0; i < frames.size(); ++i)
    frames[i] = span.first + (i + 1) * steps / (frames.size() + 1);
  return frames;
}

/// Without what a viewer changes often, and has no bearing on the values.
DataSettings bearing_on_values(DataSettings data) {
  data.frame = 0;
  data.style.radius_scale.reset();
  data.style.color_map.reset();
  data.style.color_bar.reset();
  data.style.cell.reset();
  return data;
}

void add_to_hull(std::vector<Ball>& hull, const Scene& scene) {
  if (scene.spheres.empty() && scene.capsules.empty()) return;
  const Subject subject(scene);
  const std::vector<Ball> own = hull_of(subject.balls());
  hull.insert(hull.end(), own.begin(), own.end());
  constexpr std::size_t kMostWaiting = 200'000;
  if (hull.size() > kMostWaiting) hull = hull_of(balls_in(hull));
}

}  // namespace

void Sequence::add_values(std::optional<Range>& range, bool of_all_files) const {
  for (const DataFile& file : data_) {
    const auto own = of_all_files || file.needs_range() ? file.value_range() : std::nullopt;
    if (!own) continue;
    const Range so_far = range.value_or(*own);
    range = {std::min(so_far.low, own->low), std::max(so_far.high, own->high)};
  }
}

const Sequence::Survey& Sequence::survey(const DataSettings& data, Span span, bool finds_hull) {
  Survey found{bearing_on_values(data), span};
  if (!finds_hull && survey_ && survey_->data == found.data && survey_->span == span)
    return *survey_;
  restyle(data);
  span.first = first_filled(span);
  std::size_t most = 0;
  for (const std::size_t index : {span.first, span.last}) {
    require(index);
    add_values(found.values);
    std::size_t particles = 0;
    for (DataFile& file : data_) {
      if (const Particles* held = file.frame(data_.size() > 1 && file.count() == 1 ? 0 : index))
        particles += held->spheres.size();
    }
    most = std::max(most, particles);
  }
  if (const auto frames = frames_between(span, most); !frames.empty()) {
    // A frame's notes and errors wait for its turn, so that the pictures before it are made.
    Sequence scout(*this);
    Settings settings = fixed_.settings;
    settings.data = data;
    for (const std::size_t index : frames) {
      attempt([&] {
        scout.require(index);
        scout.add_values(found.values);
        settings.data.frame = static_cast<std::uint32_t>(index);
        if (finds_hull) add_to_hull(found.hull, scout.frame(settings));
      });
    }
  }
  return survey_.emplace(std::move(found));
}

}  // namespace spherelab
