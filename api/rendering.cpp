#include <cstring>

#include "api/boundary.h"
#include "api/rendering_state.h"
#include "support/image/metrics.h"
#include "support/image/summary.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

template <class Number, class Value>
const Number* numbers_of(const std::vector<Value>& layer) {
  return layer.empty() ? nullptr : reinterpret_cast<const Number*>(layer.data());
}

}  // namespace

std::uint32_t Rendering::width() const { return state_->pixels->width(); }
std::uint32_t Rendering::height() const { return state_->pixels->height(); }

const float* Rendering::pixels() const {
  return at_boundary([&] { return &state_->pixels->image().pixels.front().red; });
}

std::string Rendering::hash() const {
  return at_boundary([&] { return hash_of(state_->pixels->image()); });
}

std::optional<int> Rendering::gpu() const { return state_->gpu; }

std::shared_ptr<float> Rendering::copy_on_gpu() const {
  return at_boundary([&] {
    if (!gpu()) throw InputError("the picture is not on a GPU; render_in_place leaves it there");
    return state_->pixels->copy_on_device();
  });
}

const std::string& Rendering::variant() const { return state_->info.variant; }
double Rendering::kernel_ms() const { return state_->kernel_ms; }
double Rendering::tree_ms() const { return state_->tree_ms; }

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
    const DisplayImage display = display_of(state_->pixels->image(), state_->info);
    std::vector<std::uint8_t> bytes(display.pixels.size() * sizeof(Rgba8));
    std::memcpy(bytes.data(), display.pixels.data(), bytes.size());
    return bytes;
  });
}

std::string Rendering::to_png() const {
  return at_boundary([&] { return png_of(state_->pixels->image(), state_->info); });
}

void Rendering::save(const std::string& path) const {
  at_boundary([&] { save_image(path, state_->pixels->image(), state_->info, state_->layers); });
}

PixelDifferences compare(const Rendering& reference, const Rendering& other) {
  return at_boundary([&] {
    const FinishedPicture& first = RenderingAccess::inside(reference);
    const Metrics metrics =
        compare(first.pixels->image(), RenderingAccess::inside(other).pixels->image(), {},
                first.info.settings.tone_map());
    return PixelDifferences{metrics.differing, metrics.max_abs, metrics.max_ulp, metrics.rmse};
  });
}

}  // namespace spherelab
