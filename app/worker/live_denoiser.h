#pragma once

#include <atomic>
#include <future>

#include "app/worker/protocol.h"
#include "backends/session/session.h"

namespace spherelab {

/// Denoises the viewer's picture now and then while it is refined, as Session::finish would. On a
/// CPU that takes seconds, so it runs on another thread, and the camera stays free to move.
class LiveDenoiser {
 public:
  LiveDenoiser() = default;
  LiveDenoiser(const LiveDenoiser&) = delete;
  LiveDenoiser& operator=(const LiveDenoiser&) = delete;
  ~LiveDenoiser() { is_called_off_ = true; }

  /// For when the picture is another one.
  void forget();

  /// The film of `renderer` has `samples` samples. A failure goes into the status.
  DenoiseStatus follow(Session& session, VariantId id, Renderer& renderer, std::uint32_t samples,
                       const Heartbeat& heartbeat);

  /// The newest denoised picture, if there is one.
  Film* film() { return shown_samples_ > 0 ? &*film_ : nullptr; }

 private:
  void collect(const std::shared_ptr<Device>& device, bool may_wait);
  void start(Session& session, Renderer& renderer, const Heartbeat& heartbeat);

  VariantId id_ = kNoVariant;
  bool is_still_ = false;  ///< The picture was the same one step ago.
  std::uint32_t started_samples_ = 0, shown_samples_ = 0;
  std::shared_ptr<const ImageLayers> guides_;
  std::optional<Film> film_;
  std::optional<Denoiser> denoiser_;
  std::atomic<bool> is_called_off_ = false;
  std::future<Image> work_;  ///< Last, so that it ends before what it uses.
};

}  // namespace spherelab
