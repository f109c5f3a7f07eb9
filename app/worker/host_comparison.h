#pragma once

#include <optional>
#include <span>
#include <tuple>

#include "app/worker/variant_set.h"
#include "support/image/overlay_image.h"

namespace spherelab {

/// FLIP and relative error of the shown variant. The host works them out, which takes far longer
/// than a frame, so each is made on demand and kept while the pictures stay as they are.
class HostComparison {
 public:
  /// For when the films have changed.
  void forget() { kept_ = {}; }

  /// Says what the calls below are about. Both must outlive them.
  void choose(const VariantState& reference, const VariantState& shown, const ToneMap& map);

  void measure();
  /// If it has been measured, or came with a map of FLIP.
  const std::optional<Visibility>& visibility() const { return kept_.visibility; }

  /// `display` has room for every pixel.
  void paint(const Overlay& overlay, std::span<Rgba8> display);
  /// What painting the present pictures took.
  double paint_ms() const { return kept_.paint_ms; }

 private:
  struct Kept {
    std::optional<Image> reference, shown;
    std::optional<FlipMap> flip;
    std::optional<Visibility> visibility;
    std::optional<DisplayImage> painted;
    std::pair<OverlayMode, float> painted_as;
    double paint_ms = 0;
  };

  void read_films();

  const Film* reference_ = nullptr;
  const Film* shown_ = nullptr;
  ToneMap map_{};
  std::tuple<VariantId, VariantId, float, float> chosen_;
  Kept kept_;
};

}  // namespace spherelab
