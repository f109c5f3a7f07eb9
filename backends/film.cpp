#include "backends/film.h"

#include <utility>

namespace spherelab {

Film::Film(std::shared_ptr<Device> device, std::uint32_t width, std::uint32_t height)
    : device_(std::move(device)),
      width_(width),
      height_(height),
      pixels_(device_->allocate(pixel_count() * sizeof(Rgba))),
      counters_(device_->allocate(sizeof(kernel::Counters))) {
  device_->write(counters_.get(), std::as_bytes(std::span(&taken_, 1)));
}

kernel::FilmView Film::view(bool with_sums) {
  if (with_sums && !sums_) sums_ = device_->allocate(pixel_count() * sizeof(kernel::PixelSum));
  return {static_cast<Rgba*>(pixels_.get()),
          with_sums ? static_cast<kernel::PixelSum*>(sums_.get()) : nullptr,
          static_cast<kernel::Counters*>(counters_.get()), width_, height_};
}

kernel::Counters Film::take_counters() {
  const kernel::Counters before = taken_;
  device_->read(counters_.get(), std::as_writable_bytes(std::span(&taken_, 1)));
  return {taken_.rays - before.rays, taken_.non_finite - before.non_finite};
}

Image Film::read() const {
  Image image(width_, height_);
  device_->read(pixels_.get(), std::as_writable_bytes(std::span(image.pixels)));
  return image;
}

}  // namespace spherelab
