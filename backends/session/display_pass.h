#pragma once

#include <memory>
#include <optional>
#include <span>

#include "backends/session/film.h"
#include "kernels/post/develop.h"

namespace spherelab {

/// How two films are shown as one picture.
struct Presentation {
  kernel::Overlay overlay;
  bool shows_overlay = false;  ///< Or else the picture, tone mapped.
  std::uint32_t split = 0;     ///< Left of this column that picture is the reference.
};

struct FilmDifference {
  std::uint64_t differing = 0;
  std::optional<PixelPosition> worst;
};

/// Compares and tone maps films of one size on a device, so that only results cross to the host.
/// A film from another device is copied there first.
class DisplayPass {
 public:
  DisplayPass(std::shared_ptr<Device> device, std::uint32_t width, std::uint32_t height);

  FilmDifference compare(Film& reference, Film& film);

  /// `display` has room for every pixel.
  void develop(Film& reference, Film& film, const Presentation& presentation,
               std::span<kernel::Rgba8> display);

  /// Only tone maps.
  void print(Film& film, const kernel::ToneMap& map, std::span<kernel::Rgba8> display) {
    develop(film, film, {{kernel::OverlayMode::kHeat, map, {}, 1}}, display);
  }

 private:
  kernel::Develop step_for(Film& reference, Film& film);
  const Rgba* pixels_of(Film& film, DeviceArray<Rgba>& copy);

  std::shared_ptr<Device> device_;
  std::uint32_t width_, height_;
  DeviceArray<kernel::Comparison> comparison_;
  DeviceArray<kernel::Rgba8> display_;
  DeviceArray<Rgba> reference_copy_, film_copy_;
};

}  // namespace spherelab
