#include "backends/session/denoiser.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <exception>
#include <optional>
#include <span>

#include "backends/device/profiler.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

using kernel::Vec3;

template <class Object>
std::shared_ptr<Object> oidn_handle(Object* object, void (*release)(Object*)) {
  return object != nullptr ? std::shared_ptr<Object>(object, release) : nullptr;
}

/// The first since the last call, if any. Without a device, why none was made.
std::optional<std::string> oidn_error(const Oidn& oidn, Oidn::Device device) {
  const char* message = nullptr;
  const int code = oidn.get_device_error(device, &message);
  if (code == 0) return std::nullopt;
  return message != nullptr ? message : fmt::format("error {}", code);
}

std::string oidn_name(const Oidn& oidn, Oidn::Device device) {
  constexpr std::array kDevices{"its default device", "the CPU",   "a SYCL GPU",
                                "a CUDA GPU",         "a HIP GPU", "a Metal GPU"};
  const auto number = [&](const char* name) { return oidn.get_device_int(device, name); };
  const auto type = static_cast<std::size_t>(number("type"));
  return fmt::format("Open Image Denoise {}.{}.{} on {}", number("versionMajor"),
                     number("versionMinor"), number("versionPatch"),
                     kDevices[type < kDevices.size() ? type : 0]);
}

bool is_finite_pixel(const Rgba& pixel) {
  return kernel::is_finite(Vec3{pixel.red, pixel.green, pixel.blue}) &&
         kernel::is_finite(pixel.alpha);
}

/// The mean of the finite pixels next to one, or black.
Rgba mean_around(const Image& image, std::uint32_t x, std::uint32_t y) {
  Vec3 sum{};
  float count = 0;
  for (std::uint32_t row = std::max(y, 1U) - 1; row < std::min(y + 2, image.height); ++row) {
    for (std::uint32_t at = std::max(x, 1U) - 1; at < std::min(x + 2, image.width); ++at) {
      const Rgba& pixel = image.at(at, row);
      if (!is_finite_pixel(pixel)) continue;
      sum += Vec3{pixel.red, pixel.green, pixel.blue};
      ++count;
    }
  }
  sum *= 1 / std::max(count, 1.0f);
  return {sum.x, sum.y, sum.z, 1};
}

/// The filter would spread a pixel that is not finite, as a dark or a bright stain.
Image with_holes_filled(const Image& image) {
  Image filled = image;
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      if (!is_finite_pixel(image.at(x, y))) filled.at(x, y) = mean_around(image, x, y);
    }
  }
  return filled;
}

/// The filter takes all that is outside a picture for black, and gets its corners wrong by a
/// quarter. So it is given a margin, in which the picture is mirrored.
constexpr std::uint32_t kMirroredMargin = 16;

/// What shows at `place`, which counts from the start of the margin.
std::uint32_t mirrored_place(std::uint32_t place, std::uint32_t size) {
  const std::uint32_t period = std::max(2 * (size - 1), 1U);
  const std::uint32_t distance =
      std::max(place, kMirroredMargin) - std::min(place, kMirroredMargin);
  return std::min(distance % period, period - distance % period);
}

template <class Pixel>
Raster<Pixel> with_mirrored_margin(const std::vector<Pixel>& pixels, std::uint32_t width,
                                   std::uint32_t height) {
  Raster<Pixel> larger(width + 2 * kMirroredMargin, height + 2 * kMirroredMargin);
  std::vector<std::uint32_t> columns(larger.width);
  for (std::uint32_t x = 0; x < larger.width; ++x) columns[x] = mirrored_place(x, width);
  for (std::uint32_t y = 0; y < larger.height; ++y) {
    const std::size_t row = std::size_t{mirrored_place(y, height)} * width;
    for (std::uint32_t x = 0; x < larger.width; ++x) larger.at(x, y) = pixels[row + columns[x]];
  }
  return larger;
}

}  // namespace

Denoiser::Denoiser()
    : oidn_(Oidn::get()),
      device_(oidn_handle(oidn_.new_device(Oidn::kDefaultDevice), oidn_.release_device)) {
  if (device_) {
    if (oidn_.get_device_int(device_.get(), "type") == Oidn::kCpuDevice) {
      oidn_.set_device_int(device_.get(), "numThreads", thread_count());
      oidn_.set_device_bool(device_.get(), "setAffinity", false);  // The renderer shares them.
    }
    oidn_.commit_device(device_.get());
  }
  if (const auto error = oidn_error(oidn_, device_.get()); error || !device_) {
    throw Unavailable({fmt::format("{} cannot start: {}", oidn_.path, error.value_or("no device")),
                       "Keep its libOpenImageDenoise_device_* files beside it. "
                       "OIDN_DEFAULT_DEVICE=cpu makes it leave a GPU alone."});
  }
  name_ = oidn_name(oidn_, device_.get());
}

void Denoiser::check() const {
  if (const auto error = oidn_error(oidn_, device_.get())) {
    throw DeviceError(
        fmt::format("{} failed: {}; try a smaller --size, or leave out --denoise", name_, *error));
  }
}

void Denoiser::fit(std::uint32_t width, std::uint32_t height) {
  if (size_ == std::pair(width, height)) return;
  size_ = {};
  filter_ = oidn_handle(oidn_.new_filter(device_.get(), "RT"), oidn_.release_filter);
  check();
  const auto attach = [&](std::shared_ptr<OidnBuffer>& buffer, const char* name,
                          std::size_t stride) {
    buffer.reset();
    buffer =
        oidn_handle(oidn_.new_buffer(device_.get(), stride * width * height), oidn_.release_buffer);
    check();
    oidn_.set_filter_image(filter_.get(), name, buffer.get(), Oidn::kFloat3, width, height, 0,
                           stride, 0);
  };
  attach(color_, "color", sizeof(Rgba));
  attach(albedo_, "albedo", sizeof(Vec3));
  attach(normal_, "normal", sizeof(Vec3));
  oidn_.set_filter_image(filter_.get(), "output", color_.get(), Oidn::kFloat3, width, height, 0,
                         sizeof(Rgba), 0);
  oidn_.set_filter_bool(filter_.get(), "hdr", true);
  oidn_.commit_filter(filter_.get());
  check();
  size_ = {width, height};
}

void Denoiser::execute(const Heartbeat& heartbeat) {
  struct Watch {
    const Heartbeat& heartbeat;
    std::exception_ptr thrown;
  } watch{heartbeat, nullptr};
  // An exception must not pass through the library.
  const Oidn::Monitor monitor = [](void* user, double /*fraction*/) {
    Watch& own = *static_cast<Watch*>(user);
    try {
      if (!own.thrown) own.heartbeat();
    } catch (...) {
      own.thrown = std::current_exception();
    }
    return !own.thrown;
  };
  oidn_.set_filter_monitor(filter_.get(), monitor, &watch);
  oidn_.execute_filter(filter_.get());
  oidn_.set_filter_monitor(filter_.get(), nullptr, nullptr);
  if (!watch.thrown) return check();
  oidn_error(oidn_, device_.get());  // It only says that the work was called off.
  std::rethrow_exception(watch.thrown);
}

Image Denoiser::denoise(const Image& noisy, const ImageLayers& guides, const Heartbeat& heartbeat) {
  const ProfiledRange range("denoise");
  const std::size_t count = noisy.pixels.size();
  if (guides.albedo.size() != count || guides.normal.size() != count)
    throw std::invalid_argument("the guides are not the size of the picture");
  const auto send = [&](Oidn::Buffer buffer, const auto& pixels) {
    const auto larger = with_mirrored_margin(pixels, noisy.width, noisy.height);
    oidn_.write_buffer(buffer, 0, std::span(larger.pixels).size_bytes(), larger.pixels.data());
  };
  fit(noisy.width + 2 * kMirroredMargin, noisy.height + 2 * kMirroredMargin);
  send(color_.get(), with_holes_filled(noisy).pixels);
  send(albedo_.get(), guides.albedo);
  send(normal_.get(), guides.normal);
  execute(heartbeat);
  Image filtered(size_.first, size_.second);
  oidn_.read_buffer(color_.get(), 0, std::span(filtered.pixels).size_bytes(),
                    filtered.pixels.data());
  check();

  Image clean = noisy;
  for (std::uint32_t y = 0; y < clean.height; ++y) {
    for (std::uint32_t x = 0; x < clean.width; ++x) {
      Rgba& pixel = clean.at(x, y);
      const Rgba& light = filtered.at(x + kMirroredMargin, y + kMirroredMargin);
      if (pixel.alpha != 0 && is_finite_pixel(pixel))
        pixel = {light.red, light.green, light.blue, pixel.alpha};
    }
  }
  return clean;
}

}  // namespace spherelab
