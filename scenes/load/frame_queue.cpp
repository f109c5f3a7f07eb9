#include "scenes/load/frame_queue.h"

#include <algorithm>

#include "support/host_memory.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

std::optional<Scene> uneventful_frame(Sequence& reader, const Settings& settings, int threads) {
  std::optional<Scene> scene;
  try {
    with_threads(threads, [&] { scene = reader.frame(settings); });
  } catch (const std::exception&) {
    return std::nullopt;
  }
  if (!scene->notes.empty()) scene.reset();
  return scene;
}

}  // namespace

FrameQueue::FrameQueue(Sequence& sequence, Settings settings, std::vector<std::size_t> frames,
                       std::size_t readers)
    : sequence_(sequence),
      settings_(std::move(settings)),
      frames_(std::move(frames)),
      readers_(std::min(readers, frames_.size()), sequence) {
  for (std::size_t place = 0; place < readers_.size(); ++place) start_reading(place);
}

Settings FrameQueue::settings_at(std::size_t place) const {
  Settings settings = settings_;
  settings.data.frame = static_cast<std::uint32_t>(frames_[place]);
  return settings;
}

void FrameQueue::start_reading(std::size_t place) {
  const int threads = std::max(thread_count() / static_cast<int>(readers_.size()), 1);
  guesses_.push_back(std::async(std::launch::async, uneventful_frame,
                                std::ref(readers_[place % readers_.size()]), settings_at(place),
                                threads));
}

Scene FrameQueue::pop() {
  const std::size_t place = next_++;
  std::optional<Scene> guess;
  if (!guesses_.empty()) {
    guess = guesses_.front().get();
    guesses_.pop_front();
    if (place + readers_.size() < frames_.size()) start_reading(place + readers_.size());
  }
  return guess ? std::move(*guess) : sequence_.frame(settings_at(place));
}

std::size_t readers_for(const Sequence& sequence) {
  constexpr std::size_t kMostReaders = 8;
  constexpr std::size_t kMostBytes = 1U << 30;
  constexpr std::size_t kBytesASphere = 96;  // Particles, their Scene, and room to grow.
  if (!sequence.suits_copies()) return 0;
  const std::size_t fitting = std::min(kMostBytes, available_host_bytes() / 4) /
                              (kBytesASphere * (sequence.most_spheres() + 1));
  const std::size_t readers =
      std::min({fitting, kMostReaders, static_cast<std::size_t>(thread_count())});
  return readers > 1 ? readers : 0;
}

}  // namespace spherelab
