#pragma once

#include "scenes/model/captions.h"
#include "scenes/model/round_numbers.h"
#include "support/image/draw.h"

// Where the annotations of a picture go. Framing keeps the subject out of their boxes, and the
// painter keeps within them. Lengths are in pixels, and constants in sizes of text.

namespace spherelab {

struct TextBlock {
  static constexpr float kPitch = 1.15f;

  float size = 0;
  std::vector<std::string> lines = {};
  float width = 0;

  float height() const { return kPitch * size * static_cast<float>(lines.size()); }
};

struct LegendLayout {
  static constexpr float kBarWidth = 0.9f, kBarHeight = 12, kIndent = 1.5f, kTitleGap = 0.45f;

  Box box;
  TextBlock title;
  bool is_title_upright = false;  ///< Beside a colour bar, and not above it.
  std::vector<Tick> ticks = {};
  TextBlock labels = {};  ///< Of the ticks or the swatches.
};

struct AnnotationLayout {
  /// Between a box and what is in it.
  static constexpr float kPadding = 0.4f;

  AnnotationLayout(const Captions& captions, const Settings& settings);

  float size;                          ///< Of text, unless it has to be smaller to fit.
  std::optional<LegendLayout> legend;  ///< At the right edge.
  TextBlock label;
  std::optional<Box> label_box;  ///< At the top left.
  std::optional<Box> axes;       ///< At the bottom left.
  std::optional<Box> scale_bar;  ///< At the bottom right, with room for the longest.
};

}  // namespace spherelab
