#include "backends/session/display_pass.h"

namespace spherelab {

DisplayPass::DisplayPass(std::shared_ptr<Device> device, std::uint32_t width, std::uint32_t height)
    : device_(std::move(device)),
      width_(width),
      height_(height),
      comparison_(device_->make<kernel::Comparison>(1)),
      display_(device_->make<kernel::Rgba8>(std::size_t{width} * height)) {}

FilmDifference DisplayPass::compare(Film& reference, Film& film) {
  constexpr kernel::Comparison kNothing{};
  device_->write(comparison_.get(), std::as_bytes(std::span(&kNothing, 1)));
  kernel::Develop step = step_for(reference, film);
  step.comparison = comparison_.get();
  device_->run(step, width_ * height_);

  const auto found = device_->fetch(comparison_.get());
  if (found.differing == 0) return {};
  const std::uint32_t index = kernel::index_of_rank(found.worst);
  return {found.differing, PixelPosition{index % width_, index / width_}};
}

void DisplayPass::develop(Film& reference, Film& film, const Presentation& presentation,
                          std::span<kernel::Rgba8> display) {
  kernel::Develop step = step_for(reference, film);
  step.display = display_.get();
  step.overlay = presentation.overlay;
  step.shows_overlay = presentation.shows_overlay;
  step.split = presentation.split;
  device_->run(step, width_ * height_);
  device_->read(display_.get(),
                std::as_writable_bytes(display.first(std::size_t{width_} * height_)));
}

kernel::Develop DisplayPass::step_for(Film& reference, Film& film) {
  kernel::Develop step{};
  step.reference = pixels_of(reference, reference_copy_);
  step.image = &film == &reference ? step.reference : pixels_of(film, film_copy_);
  step.width = width_;
  return step;
}

const Rgba* DisplayPass::pixels_of(Film& film, DeviceArray<Rgba>& copy) {
  if (&film.device() == device_.get()) return film.view(false).pixels;
  copy = device_->copy_of(film.read().pixels);
  return copy.get();
}

}  // namespace spherelab
