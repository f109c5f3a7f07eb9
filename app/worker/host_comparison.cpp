#include "app/worker/host_comparison.h"

#include <algorithm>
#include <utility>

#include "support/stages.h"

namespace spherelab {

void HostComparison::choose(const VariantState& reference, const VariantState& shown,
                            const ToneMap& map) {
  reference_ = &reference.renderer.film.value();
  shown_ = &shown.renderer.film.value();
  map_ = map;
  const decltype(chosen_) chosen{reference.status.id, shown.status.id, map.gain, map.gamma};
  if (std::exchange(chosen_, chosen) != chosen) forget();
}

void HostComparison::read_films() {
  if (kept_.shown) return;
  kept_.reference = reference_->read();
  kept_.shown = shown_->read();
}

void HostComparison::measure() {
  if (kept_.visibility) return;
  read_films();
  kept_.flip = flip_map(*kept_.reference, *kept_.shown, map_);
  kept_.visibility = visibility_of(*kept_.reference, *kept_.shown, *kept_.flip);
}

void HostComparison::paint(const Overlay& overlay, std::span<Rgba8> display) {
  if (const std::pair as(overlay.mode, overlay.gain); !kept_.painted || kept_.painted_as != as) {
    Stopwatch stopwatch;
    read_films();
    if (overlay.mode == OverlayMode::kFlip) measure();
    kept_.painted = overlay_colors(*kept_.reference, *kept_.shown, overlay,
                                   kept_.flip ? &*kept_.flip : nullptr);
    kept_.painted_as = as;
    kept_.paint_ms = stopwatch.lap();
  }
  std::ranges::copy(kept_.painted->pixels, display.begin());
}

}  // namespace spherelab
