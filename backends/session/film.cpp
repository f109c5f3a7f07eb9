#include "backends/session/film.h"

#include <fmt/core.h>

#include <utility>

#include "backends/device/profiler.h"
#include "support/host_memory.h"

namespace spherelab {

Film::Film(std::shared_ptr<Device> device, std::uint32_t width, std::uint32_t height)
    : device_(std::move(device)),
      width_(width),
      height_(height),
      counters_(device_->copy_of(std::vector<kernel::Counters>(1))) {
  // The sums and the picture's copies come later, when rendering time would be lost.
  if (constexpr std::size_t kLarge = 1U << 23; pixel_count() > kLarge) {
    const std::string purpose = fmt::format("{}x{} pixels", width, height);
    require_host_bytes(pixel_count() * 2 * sizeof(Rgba), purpose);
    device_->require(pixel_count() * (sizeof(Rgba) + sizeof(kernel::PixelSum)), purpose);
  }
  pixels_ = device_->make<Rgba>(pixel_count());
}

kernel::FilmView Film::view(bool with_sums) {
  if (with_sums && !sums_) sums_ = device_->make<kernel::PixelSum>(pixel_count());
  return {pixels_.get(), with_sums ? sums_.get() : nullptr, counters_.get(), width_, height_};
}

std::pair<Film&, Film&> Film::parts() {
  while (parts_.size() < 2) parts_.emplace_back(device_, width_, height_).erase();
  return {parts_[0], parts_[1]};
}

kernel::Counters Film::take_counters() {
  const auto before = std::exchange(taken_, device_->fetch(counters_.get()));
  return {taken_.rays - before.rays, taken_.non_finite - before.non_finite};
}

void Film::erase() {
  for (Film& part : parts_) part.erase();
  device_->run(kernel::Clear{reinterpret_cast<std::uint32_t*>(pixels_.get()), ~0U},
               static_cast<std::uint32_t>(4 * pixel_count()));
}

void Film::read(std::span<Rgba> pixels) const {
  const ProfiledRange range("read");
  device_->read(pixels_.get(), std::as_writable_bytes(pixels.first(pixel_count())));
}

DeviceArray<Rgba> Film::copy() const {
  DeviceArray<Rgba> pixels = device_->make<Rgba>(pixel_count());
  device_->copy(pixels.get(), pixels_.get(), pixel_count() * sizeof(Rgba));
  return pixels;
}

Image Film::read() const {
  Image image(width_, height_);
  read(image.pixels);
  return image;
}

Rgba Film::read(PixelPosition at) const {
  return device_->fetch(pixels_.get() + std::size_t{at.y} * width_ + at.x);
}

}  // namespace spherelab
