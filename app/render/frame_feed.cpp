#include "app/render/frame_feed.h"

#include <cstring>

#include "app/render/picture_record.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

constexpr std::size_t kStagedBytesASphere = sizeof(Sphere) + sizeof(Surface);

/// One core alone would take longer than a GPU does for the frame before.
void copy_in_parallel(std::span<const std::byte> from, std::byte* to) {
  with_threads(4, [&] {
    parallel_for(from.size(), 4U << 20, [&](std::size_t begin, std::size_t end) {
      std::memcpy(to + begin, &from[begin], end - begin);
    });
  });
}

}  // namespace

SphereArrays StagedScene::arrays() const {
  if (!copy) return {scene.spheres, scene.surfaces};
  const std::size_t count = scene.spheres.size();
  return {{reinterpret_cast<const Sphere*>(copy.get()), count},
          {reinterpret_cast<const Surface*>(copy.get() + count * sizeof(Sphere)), count}};
}

FrameFeed::FrameFeed(Sequence& sequence, const Settings& settings,
                     const std::vector<std::size_t>& frames, const std::shared_ptr<Device>& device)
    : queue_(sequence, settings, frames, frames.size() > 1 ? readers_for(sequence) : 0) {
  // Frames that are larger still take so long to read that their upload does not count.
  constexpr std::size_t kMostStaged = 8U << 20;
  const std::size_t most = sequence.most_spheres();
  if (frames.size() > 1 && most <= kMostStaged)
    buffer_.emplace(device, 1, (most + most / 8) * kStagedBytesASphere);
  start_staging();
}

void FrameFeed::start_staging() {
  if (queue_.is_empty()) return;
  coming_ = std::async(std::launch::async, [this] { return stage(queue_.pop()); });
}

StagedScene FrameFeed::stage(Scene scene) {
  std::string digest;
  with_threads(4, [&] { digest = digest_of(scene); });
  if (!buffer_ || scene.spheres.size() * kStagedBytesASphere > buffer_->bytes_each())
    return {std::move(scene), std::move(digest)};
  PinnedBuffers::Loan copy = buffer_->borrow();
  const auto spheres = std::as_bytes(std::span(scene.spheres));
  copy_in_parallel(spheres, copy.get());
  copy_in_parallel(std::as_bytes(std::span(scene.surfaces)), copy.get() + spheres.size());
  return {std::move(scene), std::move(digest), std::move(copy)};
}

StagedScene FrameFeed::next() {
  StagedScene staged = coming_.get();
  start_staging();
  return staged;
}

}  // namespace spherelab
