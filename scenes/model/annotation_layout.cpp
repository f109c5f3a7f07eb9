#include "scenes/model/annotation_layout.h"

#include <algorithm>

#include "scenes/model/label.h"
#include "support/image/text.h"

namespace spherelab {
namespace {

constexpr float kLeastTextSize = 0.25f, kShrinking = 0.94f;

/// In proportion to the picture, but for a small one as near to legible as there is room for.
float text_size_for(float width, float height) {
  return std::max(std::min(height / 28, width / 34), std::min({12.f, height / 16, width / 22}));
}

TextBlock block_of(std::vector<std::string> lines, float size) {
  TextBlock block{size, std::move(lines)};
  for (const std::string& line : block.lines)
    block.width = std::max(block.width, static_cast<float>(Lettering{size, {}}.width_of(line)));
  return block;
}

TextBlock paragraph(const std::string& text, float size, float most_width) {
  return block_of(Lettering{size, {}}.wrapped(text, static_cast<int>(most_width)), size);
}

/// Its box is that of its contents, with a corner at the origin.
LegendLayout bar_layout(const std::string& title, Range range, float size, float most_height) {
  using Sizes = LegendLayout;
  LegendLayout layout{{}, paragraph(title, size, most_height)};
  layout.ticks = ticks_with_ends(range, 1.05 / Sizes::kBarHeight);
  std::vector<std::string> labels;
  for (const Tick& tick : layout.ticks) labels.push_back(tick.label);
  layout.labels = block_of(std::move(labels), size);
  const float width = Sizes::kIndent * size + layout.labels.width;
  const float height = (Sizes::kBarHeight + 1) * size;
  const float beside = layout.title.height() + Sizes::kTitleGap * size;
  layout.is_title_upright = layout.title.width > width + beside;
  layout.box = layout.is_title_upright
                   ? Box{0, 0, width + beside, std::max(height, layout.title.width)}
                   : Box{0, 0, std::max(width, layout.title.width), height + beside};
  return layout;
}

LegendLayout swatch_layout(const std::string& title, const std::vector<Swatch>& swatches,
                           float size, float most_width, bool may_cut_labels) {
  const float indent = LegendLayout::kIndent * size;
  std::vector<std::string> labels;
  for (const Swatch& swatch : swatches) {
    if (labels.size() > Legend::kMostSwatches) break;
    std::string& label =
        labels.emplace_back(labels.size() == Legend::kMostSwatches ? "\u2026" : swatch.label);
    if (may_cut_labels)
      label = Lettering{size, {}}.fitted(label, static_cast<int>(most_width - indent));
  }
  LegendLayout layout{{}, {}, false, {}, block_of(std::move(labels), size)};
  const float width = indent + layout.labels.width;
  layout.title =
      paragraph(title, size, std::clamp(width, std::min(8 * size, most_width), most_width));
  layout.box = {0, 0, std::max(width, layout.title.width),
                layout.title.height() + LegendLayout::kTitleGap * size + layout.labels.height()};
  return layout;
}

/// At the right of `room`, and as near to `middle` as it fits.
LegendLayout legend_layout(const Legend& legend, const std::string& title, float full_size,
                           const Box& room, float middle) {
  const float padding = AnnotationLayout::kPadding * full_size;
  const Box inner = room.grown(-padding);
  for (float size = full_size;; size *= kShrinking) {
    LegendLayout layout =
        legend.scale
            ? bar_layout(title, legend.scale->range(), size, inner.height())
            : swatch_layout(title, legend.swatches, size, inner.width(), size < 0.75f * full_size);
    const float width = layout.box.width();
    const float height = layout.box.height();
    if ((width > inner.width() || height > inner.height()) && size > kLeastTextSize) continue;
    const float top = std::max(inner.top, std::min(middle - height / 2, inner.bottom - height));
    layout.box = Box{inner.right - width, top, inner.right, top + height}.grown(padding);
    return layout;
  }
}

}  // namespace

AnnotationLayout::AnnotationLayout(const Captions& captions, const Settings& settings) {
  const Annotations& wanted = settings.annotations;
  const auto width = static_cast<float>(settings.render.width);
  const auto height = static_cast<float>(settings.render.height);
  size = text_size_for(width, height);
  const float padding = kPadding * size;
  const Box page = Box{0, 0, width, height}.grown(-0.4f * size);

  if (wanted.axes)
    axes = {page.left, page.bottom - 6.8f * size, page.left + 6.8f * size, page.bottom};
  if (wanted.scale_bar)
    scale_bar = {page.right - 9.5f * size, page.bottom - 2.5f * size, page.right, page.bottom};

  const std::optional<Legend>& given = captions.legend;
  if (given && settings.render.aov == Aov::kColor && (given->scale || !given->swatches.empty())) {
    const float most_width = std::max(static_cast<float>(Legend::kMostWidth) * width, 6.5f * size);
    const Box room{page.right - most_width, page.top, page.right,
                   scale_bar ? scale_bar->top - padding : page.bottom};
    legend = legend_layout(*given, wanted.legend_title.empty() ? given->title : wanted.legend_title,
                           size, room, height / 2);
  }

  if (wanted.label.empty()) return;
  const std::string text = Label(wanted.label).filled(captions.moment, settings);
  const Box room =
      Box{page.left, page.top, legend ? legend->box.left - padding : page.right, height / 3}.grown(
          -padding);
  label = paragraph(text, 1.15f * size, room.width());
  while (label.height() > room.height() && label.size > kLeastTextSize)
    label = paragraph(text, label.size * kShrinking, room.width());
  label_box =
      Box{room.left, room.top, room.left + label.width, room.top + label.height()}.grown(padding);
}

}  // namespace spherelab
