#include "instruments/bench/frame_timer.h"

namespace spherelab {

FrameTimer::FrameTimer(Session& session, std::shared_ptr<Device> device, const BenchPlan& plan)
    : session_(session), device_(std::move(device)) {
  const DeviceInfo& info = device_->info();
  if (!info.is_gpu()) return;
  read_clock_ = plan.open_clock(info);
  clock_.emplace();
  // Twice its size, since a cache need not give up its oldest lines first.
  if (plan.flush_l2)
    flush_words_ = static_cast<std::uint32_t>(2 * info.l2_bytes / sizeof(std::uint32_t));
}

double FrameTimer::time(Renderer& renderer) {
  if (flushes()) {
    if (!flush_array_) flush_array_ = device_->make<std::uint32_t>(flush_words_);
    device_->run(kernel::Clear{flush_array_.get()}, flush_words_);
    device_->finish();  // Tiles are timed by the host, which would wait for it.
  }
  const double ms = session_.render(renderer, {.erases = false}).kernel_ms;
  until_reading_ms_ -= ms;
  if (clock_ && until_reading_ms_ <= 0) {
    // Asking leaves the GPU idle for a moment, so it is seldom done.
    constexpr double kBetweenReadingsMs = 50;
    until_reading_ms_ = kBetweenReadingsMs;
    if (const auto reading = read_clock_()) clock_->add(*reading);
  }
  return ms;
}

}  // namespace spherelab
