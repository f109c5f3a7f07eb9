#include "app/worker/live_denoiser.h"

#include <utility>

#include "backends/session/layer_pass.h"

namespace spherelab {

void LiveDenoiser::forget() {
  is_called_off_ = true;
  is_still_ = false;
  started_samples_ = shown_samples_ = 0;
  guides_.reset();
}

DenoiseStatus LiveDenoiser::follow(Session& session, VariantId id, Renderer& renderer,
                                   std::uint32_t samples, const Heartbeat& heartbeat) {
  constexpr std::uint32_t kGrowth = 4;  // Of the samples, which halves the noise.
  if (std::exchange(id_, id) != id) forget();
  const bool is_complete = samples >= session.settings().render.samples;
  const auto failure = attempt([&] {
    collect(renderer.kernel->device(), is_complete && is_still_);
    const bool is_due = is_complete ? samples > started_samples_
                                    : samples / kGrowth >= std::max(started_samples_, 1U);
    if (!std::exchange(is_still_, true) || !is_due || work_.valid()) return;
    start(session, renderer, heartbeat);
    started_samples_ = samples;
  });
  if (failure) {
    forget();
    return {.error = failure->message};
  }
  return {shown_samples_<samples, shown_samples_, shown_samples_> 0 ? denoiser_->name() : ""};
}

void LiveDenoiser::collect(const std::shared_ptr<Device>& device, bool may_wait) {
  // With nothing to render, the viewer would otherwise ask again and again.
  const std::chrono::milliseconds patience(may_wait ? 20 : 0);
  if (!work_.valid() || work_.wait_for(patience) != std::future_status::ready) return;
  if (is_called_off_) {
    work_ = {};
    return;
  }
  load_film(film_, device, work_.get());
  shown_samples_ = started_samples_;
}

void LiveDenoiser::start(Session& session, Renderer& renderer, const Heartbeat& heartbeat) {
  require_finishable(session.settings());
  const std::shared_ptr<Device>& device = renderer.kernel->device();
  if (!guides_) {
    guides_ = std::make_shared<ImageLayers>(
        trace_guides(*device, session.scene_on(device), session.settings(), heartbeat));
  }
  is_called_off_ = false;
  work_ = std::async(std::launch::async,
                     [this, noisy = session.film_of(renderer).read(), guides = guides_] {
                       if (!denoiser_) denoiser_.emplace();
                       return denoiser_->denoise(noisy, *guides, [this] {
                         if (is_called_off_) throw std::runtime_error("it was called off");
                       });
                     });
}

}  // namespace spherelab
