#include <cstring>

#include "api/boundary.h"
#include "support/image/metrics.h"
#include "support/image/summary.h"

namespace spherelab {
namespace {

template <class Number, class Value>
const Number* numbers_of(const std::vector<Value>& layer) {
  return layer.empty() ? nullptr : reinterpret_cast<const Number*>(layer.data());
}

}  // namespace

std::uint32_t Rendering::width() const { return state_->image.width; }
std::uint32_t Rendering::height() const { return state_->image.height; }
const float* Rendering::pixels() const { return &state_->image.pixels.front().red; }
std::string Rendering::hash() const { return hash_of(state_->image); }
const std::string& Rendering::variant() const { return state_->info.variant; }
double Rendering::kernel_ms() const { return state_->kernel_ms; }

std::string Rendering::denoiser() const {
  return text_under("Denoiser", state_->info.record).value_or("");
}

const float* Rendering::normals() const { return numbers_of<float>(state_->layers.normal); }
const float* Rendering::depths() const { return numbers_of<float>(state_->layers.depth); }
const float* Rendering::albedos() const { return numbers_of<float>(state_->layers.albedo); }
const std::uint32_t* Rendering::indices() const {
  return numbers_of<std::uint32_t>(state_->layers.index);
}

std::vector<std::uint8_t> Rendering::to_8_bits() const {
  return at_boundary([&] {
    const DisplayImage display = display_of(state_->image, state_->info);
    std::vector<std::uint8_t> bytes(display.pixels.size() * sizeof(Rgba8));
    std::memcpy(bytes.data(), display.pixels.data(), bytes.size());
    return bytes;
  });
}

void Rendering::save(const std::string& path) const {
  at_boundary([&] { save_image(path, state_->image, state_->info, state_->layers); });
}

PixelDifferences compare(const Rendering& reference, const Rendering& other) {
  return at_boundary([&] {
    const Metrics metrics = compare(reference.state_->image, other.state_->image, {},
                                    reference.state_->info.settings.tone_map());
    return PixelDifferences{metrics.differing, metrics.max_abs, metrics.max_ulp, metrics.rmse};
  });
}

}  // namespace spherelab
