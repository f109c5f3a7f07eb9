#include <cstring>

#include "api/boundary.h"
#include "support/image/metrics.h"
#include "support/image/summary.h"

namespace spherelab {

std::uint32_t Rendering::width() const { return state_->image.width; }
std::uint32_t Rendering::height() const { return state_->image.height; }
const float* Rendering::pixels() const { return &state_->image.pixels.front().red; }
std::string Rendering::hash() const { return hash_of(state_->image); }
const std::string& Rendering::variant() const { return state_->info.variant; }
double Rendering::kernel_ms() const { return state_->kernel_ms; }

std::vector<std::uint8_t> Rendering::to_8_bits() const {
  return at_boundary([&] {
    const DisplayImage display = display_of(state_->image, state_->info);
    std::vector<std::uint8_t> bytes(display.pixels.size() * sizeof(Rgba8));
    std::memcpy(bytes.data(), display.pixels.data(), bytes.size());
    return bytes;
  });
}

void Rendering::save(const std::string& path) const {
  at_boundary([&] { save_image(path, state_->image, state_->info); });
}

PixelDifferences compare(const Rendering& reference, const Rendering& other) {
  return at_boundary([&] {
    const Metrics metrics = compare(reference.state_->image, other.state_->image, {},
                                    reference.state_->info.settings.tone_map());
    return PixelDifferences{metrics.differing, metrics.max_abs, metrics.max_ulp, metrics.rmse};
  });
}

}  // namespace spherelab
