#include "backends/darkroom.h"

namespace spherelab {

Darkroom::Darkroom(std::shared_ptr<Device> device, std::uint32_t width, std::uint32_t height)
    : device_(std::move(device)),
      width_(width),
      height_(height),
      comparison_(device_->allocate(sizeof(kernel::Comparison))),
      display_(device_->allocate(std::size_t{width} * height * sizeof(kernel::Rgba8))) {}

FilmDifference Darkroom::compare(Film& reference, Film& film) {
  constexpr kernel::Comparison kNothing{};
  device_->write(comparison_.get(), std::as_bytes(std::span(&kNothing, 1)));
  kernel::DevelopParams params = params_for(reference, film);
  params.comparison = static_cast<kernel::Comparison*>(comparison_.get());
  device_->develop(params);

  const auto found = device_->fetch<kernel::Comparison>(comparison_, 1).front();
  if (found.differing == 0) return {};
  const std::uint32_t index = kernel::index_of_rank(found.worst);
  return {found.differing, PixelPosition{index % width_, index / width_}};
}

void Darkroom::develop(Film& reference, Film& film, const Presentation& presentation,
                       std::span<kernel::Rgba8> display) {
  kernel::DevelopParams params = params_for(reference, film);
  params.display = static_cast<kernel::Rgba8*>(display_.get());
  params.overlay = presentation.overlay;
  params.shows_overlay = presentation.shows_overlay ? 1 : 0;
  params.split = presentation.split;
  device_->develop(params);
  device_->read(display_.get(),
                std::as_writable_bytes(display.first(std::size_t{width_} * height_)));
}

kernel::DevelopParams Darkroom::params_for(Film& reference, Film& film) {
  kernel::DevelopParams params{};
  params.reference = pixels_of(reference, reference_copy_);
  params.image = &film == &reference ? params.reference : pixels_of(film, film_copy_);
  params.width = width_;
  params.height = height_;
  return params;
}

const Rgba* Darkroom::pixels_of(Film& film, Memory& copy) {
  if (&film.device() == device_.get()) return film.view(false).pixels;
  copy = device_->copy_of(film.read().pixels);
  return static_cast<const Rgba*>(copy.get());
}

}  // namespace spherelab
