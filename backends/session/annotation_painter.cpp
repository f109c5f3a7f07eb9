#include "backends/session/annotation_painter.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "scenes/model/annotation_layout.h"
#include "scenes/model/projection.h"
#include "support/image/text.h"

namespace spherelab {
namespace {

Rgba8 displayed(Vec3 color, const ToneMap& map) {
  return tone_map({color.x, color.y, color.z, 1}, map);
}

int nearest_pixel(float position) { return static_cast<int>(std::floor(position + 0.5f)); }

/// What keeps annotations legible on a picture's background, and where spheres pass under them.
struct Inks {
  explicit Inks(const Settings& settings) : map{1, settings.tone_map().gamma} {
    const Background& background = settings.render.background;
    if (background.kind == BackgroundKind::kColor && settings.render.aov == Aov::kColor)
      plate = displayed(background.color, settings.tone_map());
    if (plate.red + 2 * plate.green + plate.blue >= 4 * 120) return;
    text = {235, 235, 235, 255};
    axes = {{{255, 105, 95, 255}, {100, 210, 110, 255}, {115, 165, 255, 255}}};
  }

  ToneMap map;
  Rgba8 plate{255, 255, 255, 255};
  Rgba8 text{30, 30, 30, 255};
  std::array<Rgba8, 3> axes{{{200, 45, 40, 255}, {25, 135, 60, 255}, {35, 90, 205, 255}}};
};

/// Draws marks, or with an offset one stamp of the white halo around them.
struct Pen {
  Canvas canvas;
  Point offset = {};

  bool is_halo() const { return offset.x != 0 || offset.y != 0; }
  Rgba8 ink(Rgba8 color) const { return is_halo() ? Rgba8{255, 255, 255, 255} : color; }

  /// On whole pixels, so that its edges are sharp.
  void block(const Box& box, Rgba8 color) const {
    const int left = nearest_pixel(box.left + offset.x);
    const int top = nearest_pixel(box.top + offset.y);
    fill(canvas,
         {left, top, left + std::max(nearest_pixel(box.width()), 1),
          top + std::max(nearest_pixel(box.height()), 1)},
         ink(color));
  }
  void line(Point from, Point to, float radius, Rgba8 color) const {
    draw_line(canvas, from + offset, to + offset, radius, ink(color));
  }
  void triangle(Point a, Point b, Point c, Rgba8 color) const {
    draw_triangle(canvas, {a + offset, b + offset, c + offset}, ink(color));
  }
  /// `start` is halfway up a capital letter. With a `share` of 0.5, it is the text's middle.
  void text(Point start, std::string_view words, Lettering lettering, float share = 0) const {
    lettering.color = ink(lettering.color);
    const float before = share * static_cast<float>(lettering.width_of(words));
    start = start + offset + (lettering.reads_upwards ? Point{0, before} : Point{-before, 0});
    lettering.draw(canvas, nearest_pixel(start.x), nearest_pixel(start.y), words);
  }
};

/// One arrow of the tripod, as the camera sees it.
struct Arrow {
  std::size_t axis;
  Point along;  ///< No longer than 1.
  float away;

  float extent() const { return length(along); }
};

std::array<Arrow, 3> arrows_for(const Camera& camera) {
  const ViewAxes view = view_axes(camera.target.value() - camera.eye.value(), camera.upward());
  const Vec3 right = narrow(view.right);
  const Vec3 up = narrow(view.up);
  const Vec3 forward = narrow(view.forward);
  return {{{0, {right.x, -up.x}, forward.x},
           {1, {right.y, -up.y}, forward.y},
           {2, {right.z, -up.z}, forward.z}}};
}

/// Where each arrow's letter goes, in arrow lengths: past its tip, or else as near to there as is
/// clear of the arrows and the other letters. `clearance` is about a letter's radius.
std::array<Point, 3> letter_places(const std::array<Arrow, 3>& arrows, float clearance) {
  std::array<Point, 3> places{{{9, 9}, {9, 9}, {9, 9}}};
  for (const Arrow& arrow : arrows) {
    const Point ahead =
        arrow.extent() > 0.02f ? arrow.along * (1 / arrow.extent()) : Point{-0.707f, 0.707f};
    Point best{};
    float most_room = -1;
    for (int i = 0; i < 48 && most_room < 0.9f * clearance; ++i) {
      const int steps = (i + 1) / 2;
      const Vec3 side =
          narrow(turned({ahead.x, ahead.y, 0}, {0, 0, 1}, (i % 2 == 0 ? 7.5 : -7.5) * steps));
      const Point place =
          arrow.along + Point{side.x, side.y} * (clearance * (1.5f - arrow.extent() / 2));
      float room = HUGE_VALF;
      for (const Arrow& other : arrows) {
        room = std::min({room, distance_to_segment(place, {}, other.along),
                         length(place - places.at(other.axis)) / 1.8f});
      }
      if (room > most_room) std::tie(best, most_room) = std::pair(place, room);
    }
    places.at(arrow.axis) = best;
  }
  return places;
}

class AnnotationPainter {
 public:
  AnnotationPainter(const Captions& captions, const Settings& settings)
      : captions_(captions), settings_(settings), layout_(captions, settings), inks_(settings) {
    if (!layout_.scale_bar) return;
    const Box room = inside(*layout_.scale_bar);
    const double pixel = pixel_size_at_target(settings);
    const Tick bar = round_length(room.width() * pixel, settings.annotations.scale_unit,
                                  captions.is_in_angstroms);
    bar_length_ = static_cast<float>(bar.value / pixel);
    bar_text_ = {layout_.size, {bar.label}};
    const auto width_at = [&](float size) {
      return static_cast<float>(lettering(size).width_of(bar.label));
    };
    bar_text_.size *= std::min(1.f, room.width() / width_at(layout_.size));
    layout_.scale_bar->left += room.width() - std::max(bar_length_, width_at(bar_text_.size));
  }

  void paint(Canvas canvas) const {
    if (settings_.render.background.kind == BackgroundKind::kTransparent) {
      draw_halo(canvas);
    } else {
      const auto legend = layout_.legend ? std::optional(layout_.legend->box) : std::nullopt;
      for (const auto& box : {legend, layout_.label_box, layout_.axes, layout_.scale_bar}) {
        if (box) fade(canvas, *box, padding(), inks_.plate);
      }
    }
    draw({canvas});
  }

 private:
  float padding() const { return AnnotationLayout::kPadding * layout_.size; }
  Box inside(const Box& box) const { return box.grown(-padding()); }
  Lettering lettering(float size) const { return {size, inks_.text}; }

  /// Nobody knows what a transparent picture will be laid on.
  void draw_halo(Canvas canvas) const {
    for (const float share : {0.06f, 0.12f}) {
      const float reach = std::max(std::floor(share * layout_.size + 0.5f), 1.f);
      const float slant = std::floor(0.707f * reach + 0.5f);
      for (const Point offset : {Point{reach, 0}, {0, reach}, {slant, slant}, {slant, -slant}}) {
        draw({canvas, offset});
        draw({canvas, offset * -1});
      }
    }
  }

  void draw(const Pen& pen) const {
    if (layout_.legend) draw_legend(pen, *layout_.legend);
    if (layout_.label_box) draw_lines(pen, inside(*layout_.label_box).corner(), layout_.label);
    if (layout_.axes) draw_axes(pen, inside(*layout_.axes));
    if (layout_.scale_bar) draw_scale_bar(pen, inside(*layout_.scale_bar));
  }

  void draw_lines(const Pen& pen, Point corner, const TextBlock& block) const {
    const Point pitch{0, TextBlock::kPitch * block.size};
    Point start = corner + pitch * 0.5f;
    for (const std::string& line : block.lines) {
      pen.text(start, line, lettering(block.size));
      start = start + pitch;
    }
  }

  void draw_legend(const Pen& pen, const LegendLayout& legend) const {
    const Box box = inside(legend.box);
    const TextBlock& title = legend.title;
    Point body = box.corner();
    if (legend.is_title_upright) {
      const Point pitch{TextBlock::kPitch * title.size, 0};
      Point middle = Point{box.right - title.height(), box.middle().y} + pitch * 0.5f;
      for (const std::string& line : title.lines) {
        pen.text(middle, line, {title.size, inks_.text, true}, 0.5f);
        middle = middle + pitch;
      }
      body.y = box.middle().y - (LegendLayout::kBarHeight + 1) * title.size / 2;
    } else {
      draw_lines(pen, box.corner(), title);
      body.y += title.height() + LegendLayout::kTitleGap * title.size;
    }
    if (captions_.legend->scale) return draw_color_bar(pen, body, legend);
    draw_swatches(pen, body, legend.labels);
  }

  void draw_color_bar(const Pen& pen, Point corner, const LegendLayout& legend) const {
    const ColorScale& scale = *captions_.legend->scale;
    const Range range = scale.range();
    const float size = legend.labels.size;
    const float thin = std::max(std::floor(size / 16), 1.f);
    const float left = std::floor(corner.x) + thin;
    const float top = std::floor(corner.y + size / 2);
    const float right = left + std::floor(LegendLayout::kBarWidth * size);
    const float rows = std::floor(LegendLayout::kBarHeight * size);
    pen.block(Box{left, top, right, top + rows}.grown(thin), inks_.text);
    for (int row = 0; row < static_cast<int>(rows) && !pen.is_halo(); ++row) {
      const double value = range.high + (range.low - range.high) * (row + 0.5) / rows;
      const float y = top + static_cast<float>(row);
      pen.block({left, y, right, y + 1}, displayed(scale.color_of(value), inks_.map));
    }
    for (const Tick& tick : legend.ticks) {
      const auto place = static_cast<float>((range.high - tick.value) / (range.high - range.low));
      const float y = top - thin + (rows + thin) * place;
      pen.block({right, y, right + 0.3f * size, y + thin}, inks_.text);
      pen.text({corner.x + LegendLayout::kIndent * size, y + thin / 2}, tick.label,
               lettering(size));
    }
  }

  void draw_swatches(const Pen& pen, Point corner, const TextBlock& labels) const {
    const float size = labels.size;
    draw_lines(pen, corner + Point{LegendLayout::kIndent * size, 0}, labels);
    for (std::size_t i = 0; i < std::min(labels.lines.size(), Legend::kMostSwatches); ++i) {
      const Point at =
          corner + Point{0.5f, TextBlock::kPitch * (static_cast<float>(i) + 0.5f)} * size;
      const Vec3 color = captions_.legend->swatches[i].color;
      // The rim shows a swatch that has the background's own colour.
      pen.line(at, at, 0.46f * size, displayed(color * 0.4f + kernel::splat(0.04f), inks_.map));
      pen.line(at, at, 0.42f * size, displayed(color, inks_.map));
    }
  }

  void draw_axes(const Pen& pen, const Box& box) const {
    const float size = layout_.size;
    const float reach = box.width() / 2 - 0.9f * size;
    const Point origin = box.middle();
    std::array<Arrow, 3> arrows = arrows_for(settings_.camera);
    const std::array<Point, 3> letters = letter_places(arrows, 0.5f * size / reach);
    std::ranges::stable_sort(arrows, std::greater(), &Arrow::away);
    for (const Arrow& arrow : arrows) {
      const Rgba8 color = inks_.axes.at(arrow.axis);
      const Point neck = origin + arrow.along * (0.7f * reach);
      const float head = 0.2f * size;
      pen.line(origin, neck, 0.06f * size, color);
      pen.line(neck, neck, head * arrow.away * arrow.away, color);  // The cone's base, end on.
      if (arrow.extent() > 0.02f) {
        const Point across = Point{-arrow.along.y, arrow.along.x} * (head / arrow.extent());
        pen.triangle(origin + arrow.along * reach, neck + across, neck - across, color);
      }
      // Small letters have their middle below that of capitals.
      pen.text(origin + letters.at(arrow.axis) * reach - Point{0, 0.12f * size},
               std::string_view("xyz").substr(arrow.axis, 1), {size, color}, 0.5f);
    }
  }

  void draw_scale_bar(const Pen& pen, const Box& box) const {
    const float middle = box.middle().x;
    pen.block({middle - bar_length_ / 2, box.bottom - 0.25f * layout_.size,
               middle + bar_length_ / 2, box.bottom},
              inks_.text);
    pen.text({middle, box.top + 0.6f * layout_.size}, bar_text_.lines.front(),
             lettering(bar_text_.size), 0.5f);
  }

  const Captions& captions_;
  const Settings& settings_;
  AnnotationLayout layout_;
  Inks inks_;
  float bar_length_ = 0;
  TextBlock bar_text_;
};

}  // namespace

void annotate(Canvas canvas, const Captions& captions, const Settings& settings) {
  AnnotationPainter(captions, settings).paint(canvas);
}

}  // namespace spherelab
