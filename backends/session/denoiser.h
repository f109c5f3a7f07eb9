#pragma once

#include <memory>
#include <string>

#include "backends/kernel.h"
#include "backends/session/oidn.h"
#include "support/image/image.h"
#include "support/image/layers.h"

namespace spherelab {

/// Open Image Denoise, on the fastest device that it offers. It keeps its filter from one picture
/// to the next. Use it from one thread at a time.
class Denoiser {
 public:
  /// Throws Unavailable.
  Denoiser();

  /// Such as "Open Image Denoise 2.5.1 on the CPU".
  const std::string& name() const { return name_; }

  /// `guides` are from `trace_guides`. Alpha stays as it is, and so do pixels that are empty or not
  /// finite. `heartbeat` may be called on another thread, and may throw to end the work.
  Image denoise(const Image& noisy, const ImageLayers& guides, const Heartbeat& heartbeat);

 private:
  void fit(std::uint32_t width, std::uint32_t height);
  void execute(const Heartbeat& heartbeat);
  void check() const;

  const Oidn& oidn_;
  std::shared_ptr<OidnDevice> device_;
  std::string name_;
  std::pair<std::uint32_t, std::uint32_t> size_;
  std::shared_ptr<OidnBuffer> color_, albedo_, normal_;
  std::shared_ptr<OidnFilter> filter_;
};

}  // namespace spherelab
