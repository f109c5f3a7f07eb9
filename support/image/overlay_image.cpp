#include "support/image/overlay_image.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "support/image/text.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

constexpr Rgba8 kInk{235, 235, 235, 255};
constexpr Rgba8 kPaper{0, 0, 0, 255};

/// The strip under a picture that says what its colours mean.
class ErrorScale {
 public:
  static constexpr std::uint32_t kLeastWidth = 320;

  explicit ErrorScale(const Image& picture)
      : scale_(std::max(static_cast<int>(picture.width) / 600, 1)),
        top_(static_cast<int>(picture.height)) {}

  std::uint32_t height() const { return static_cast<std::uint32_t>(5 * line()); }

  void draw(DisplayImage& canvas, const Overlay& overlay) const {
    const int left = 2 * line();
    const int right = static_cast<int>(canvas.width) - left;
    if (overlay.mode == OverlayMode::kHeat) {
      draw_scale(canvas, left, right, "largest absolute error of a channel", kernel::heat_color);
    } else if (overlay.mode == OverlayMode::kRelative) {
      draw_scale(canvas, left, right, "largest relative error of a channel", kernel::heat_color);
    } else if (overlay.mode == OverlayMode::kFlip) {
      draw_bar(canvas, left, right, "FLIP", flip_color);
      for (int tenths = 0; tenths <= 10; tenths += 2)
        draw_tick(canvas, left + (right - left) * tenths / 10, fmt::format("{}", tenths / 10.0));
    } else {
      const int middle = (left + right) / 2;
      draw_scale(canvas, middle - 2 * line(), left, "darker by",
                 [](float at) { return kernel::signed_color(at, false); });
      draw_scale(canvas, middle + 2 * line(), right, "brighter by",
                 [](float at) { return kernel::signed_color(at, true); });
    }
  }

 private:
  int line() const { return 10 * scale_; }
  int bar() const { return top_ + 2 * line(); }

  /// From the least error at `start` to the greatest at `end`, which may lie to its left.
  void draw_bar(DisplayImage& canvas, int start, int end, const std::string& title,
                Rgba8 (*color_at)(float)) const {
    for (int x = std::min(start, end); x <= std::max(start, end); ++x) {
      fill(canvas, {x, bar(), x + 1, bar() + line()},
           color_at(static_cast<float>(x - start) / static_cast<float>(end - start)));
    }
    draw_centered(canvas, (start + end) / 2, top_ + line() * 2 / 3, title);
  }

  void draw_tick(DisplayImage& canvas, int x, const std::string& label) const {
    fill(canvas, {x, bar() + line(), x + scale_, bar() + line() * 4 / 3}, kInk);
    draw_centered(canvas, x, bar() + line() * 8 / 5, label);
  }

  /// A bar with a tick for each decade.
  void draw_scale(DisplayImage& canvas, int start, int end, const std::string& title,
                  Rgba8 (*color_at)(float)) const {
    draw_bar(canvas, start, end, title, color_at);
    constexpr int kDecades = -kernel::kLeastDecade;
    const int labelled_every = std::abs(end - start) > 3 * line() * kDecades ? 1 : 3;
    for (int step = 0; step <= kDecades; ++step) {
      const std::string label = step == kDecades ? "1" : fmt::format("1e{}", step - kDecades);
      draw_tick(canvas, start + (end - start) * step / kDecades,
                step % labelled_every == 0 ? label : "");
    }
  }

  void draw_centered(DisplayImage& canvas, int x, int top, const std::string& text) const {
    const Lettering lettering{1.25f * static_cast<float>(line()), kInk};
    lettering.draw(canvas, x - lettering.width_of(text) / 2, top + line() / 2, text);
  }

  int scale_, top_;
};

/// Empty if there are so many that rings would only hide them.
std::vector<PixelPosition> few_differing(const Image& reference, const Image& image,
                                         const Overlay& overlay) {
  constexpr std::size_t kMostRings = 100;
  std::vector<PixelPosition> found;
  for (std::uint32_t i = 0; i < image.pixels.size(); ++i) {
    if (!difference_of(reference.pixels[i], image.pixels[i], overlay.tolerance).counts) continue;
    if (found.size() == kMostRings) return {};
    found.push_back({i % image.width, i / image.width});
  }
  return found;
}

Rgba8 relative_color(const Rgba& reference, const Rgba& pixel, const Overlay& overlay) {
  const kernel::Difference difference = difference_of(reference, pixel, overlay.tolerance);
  if (!difference.counts || difference.non_finite) return overlay_color(reference, pixel, overlay);
  const double error = std::sqrt(std::ranges::max(relative_squared_errors(reference, pixel)));
  return kernel::heat_color(
      kernel::scale_position(static_cast<float>(std::min(error * overlay.gain, 1.0))));
}

}  // namespace

Rgba8 flip_color(float flip) {
  // It fades to black, so that what nobody would see does not catch the eye here either.
  constexpr float kFaded = 0.2f;
  return kernel::opaque(kernel::heat_ramp(kernel::saturate((flip - kFaded) / (1 - kFaded))) *
                        std::min(flip / kFaded, 1.0f));
}

DisplayImage overlay_colors(const Image& reference, const Image& image, const Overlay& overlay,
                            const FlipMap* flip) {
  std::optional<FlipMap> own;
  if (overlay.mode == OverlayMode::kFlip && flip == nullptr)
    flip = &own.emplace(flip_map(reference, image, overlay.tone_map));
  const auto color_at = [&](std::size_t i) {
    if (overlay.mode == OverlayMode::kFlip) return flip_color(flip->pixels[i]);
    return overlay.mode == OverlayMode::kRelative
               ? relative_color(reference.pixels[i], image.pixels[i], overlay)
               : overlay_color(reference.pixels[i], image.pixels[i], overlay);
  };
  DisplayImage colors(image.width, image.height);
  parallel_for(colors.pixels.size(), 1U << 14, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) colors.pixels[i] = color_at(i);
  });
  return colors;
}

DisplayImage draw_overlay(const Image& reference, const Image& image, const Overlay& overlay,
                          const FlipMap* flip) {
  const DisplayImage colors = overlay_colors(reference, image, overlay, flip);
  const bool has_legend = overlay.mode != OverlayMode::kMask;
  const ErrorScale legend(image);
  DisplayImage canvas(has_legend ? std::max(image.width, ErrorScale::kLeastWidth) : image.width,
                      image.height + (has_legend ? legend.height() : 0));
  std::ranges::fill(canvas.pixels, kPaper);
  const auto paint = [&](PixelPosition at) { canvas.at(at.x, at.y) = colors.at(at.x, at.y); };
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) paint({x, y});
  }

  const std::vector<PixelPosition> ringed = few_differing(reference, image, overlay);
  const int radius = std::max(static_cast<int>(image.width) / 100, 7);
  for (const PixelPosition at : ringed) draw_ring(canvas, at, radius, kInk);
  for (const PixelPosition at : ringed) paint(at);  // One pixel's ring may have covered another.

  if (has_legend) legend.draw(canvas, overlay);
  return canvas;
}

}  // namespace spherelab
