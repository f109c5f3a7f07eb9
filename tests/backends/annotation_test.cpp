#include "backends/session/annotation_painter.h"
#include "scenes/model/annotation_layout.h"
#include "scenes/model/label.h"
#include "scenes/model/projection.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"

namespace spherelab::test {
namespace {

Settings annotated(const std::string& flags) {
  return with_flags(figure_settings(),
                    "--eye=0,-100,0 --target=0,0,0 --up=z --size=800x600 " + flags);
}

/// On nothing, so that every mark shows in the alpha.
DisplayImage painted(const Settings& settings, const Captions& captions = {}) {
  DisplayImage image(settings.render.width, settings.render.height);
  annotate(image, captions, settings);
  return image;
}

/// Around the pixels that pass `test`.
template <class Test>
Box box_of(const DisplayImage& image, const Test& test) {
  Box box{1e6, 1e6, -1, -1};
  for (std::uint32_t y = 0; y < image.height; ++y) {
    for (std::uint32_t x = 0; x < image.width; ++x) {
      const Point p{static_cast<float>(x), static_cast<float>(y)};
      if (!test(image.at(x, y), p)) continue;
      box = {std::min(box.left, p.x), std::min(box.top, p.y), std::max(box.right, p.x + 1),
             std::max(box.bottom, p.y + 1)};
    }
  }
  return box;
}

bool holds(const Box& box, Point p) {
  return p.x >= box.left && p.x <= box.right && p.y >= box.top && p.y <= box.bottom;
}

TEST(Labels, FillInTheirFields) {
  Settings settings;
  settings.data.frame = 7;
  const Moment moment{2500.1F, "ps", 12'500'000};
  for (const auto& [text, wanted] :
       {std::pair("t = {time:.1f} ps", "t = 2500.1 ps"),
        {"{time}", "2500.1"},
        {"{time/1000:.2f} ns, {frame*0.5}", "2.50 ns, 3.5"},
        {"{step} {step:.2e} {frame:04d} {frame:>3}", "12500000 1.25e+07 0007   7"},
        {"{{{frame}}} %s", "{7} %s"}}) {
    EXPECT_EQ(Label(text).filled(moment, settings), wanted);
  }
  settings.annotations.timestep = 2e-6;
  EXPECT_EQ(Label("{time}").filled(moment, settings), "25");
  EXPECT_EQ(Label("{step}").filled({}, settings), "?");
}

TEST(Labels, MistakesAreNamedWithTheFlag) {
  for (const auto& [text, message] : {std::pair("{tiem}", R"(--label: unknown field "tiem")"),
                                      {"{}", "unknown field"},
                                      {"{time:.1q}", "is no format for a number"},
                                      {"{time:999999999}", "is no format for a number"},
                                      {"{step:,}", "is no format for a number"},
                                      {"{time/0}", "factor must be from"},
                                      {"{time", "has no partner"},
                                      {"{time:{}}", "has no partner"},
                                      {"time}", "has no partner"}}) {
    EXPECT_TRUE(refuses([label = text] { parse_flags({{"label", label}}); }, message));
  }
}

TEST(Labels, WhatTheSceneDoesNotSayIsAnErrorAndWhatDoesNothingANote) {
  const auto notes = [](const std::string& flags, const Moment& moment) {
    Scene scene;
    scene.settings = annotated(flags);
    scene.moment = moment;
    check_annotations(scene);
    return scene.notes;
  };
  const Moment steps_only{{}, "", 100};
  EXPECT_TRUE(refuses([&] { notes("--label={time}", steps_only); }, "one step with --timestep"));
  EXPECT_TRUE(refuses([&] { notes("--label={step}", {}); }, "use {frame}"));
  EXPECT_EQ(notes("--label={time} --timestep=2", steps_only), Words{});
  EXPECT_TRUE(contains(notes("--label={time} --timestep=2", {}).at(0), "the time of one frame"));
  EXPECT_TRUE(contains(notes("--label={time}ns", {1, "ps", {}}).at(0), "is in ps"));
  EXPECT_EQ(notes("--timestep=1 --legend-title=a --scale-unit=m", {}).size(), 3);
}

TEST(ColorBars, BothEndsHaveALabel) {
  const auto labels = [](Range range) {
    Words all;
    for (const Tick& tick : ticks_with_ends(range, 0.09)) all.push_back(tick.label);
    return all;
  };
  EXPECT_EQ(labels({0, 1}), (Words{"0", "0.2", "0.4", "0.6", "0.8", "1"}));
  EXPECT_EQ(labels({4.91F, 80.12F}), (Words{"4.91", "20", "30", "40", "50", "60", "70", "80.12"}));
  EXPECT_EQ(labels({12.3456789, -7.1111111}),
            (Words{"\u22127.1", "\u22125", "0", "5", "10", "12.3"}));
  EXPECT_EQ(labels({6e-8, 19.7}).front(), "0");
  EXPECT_EQ(labels({1e6 + 0.123456, 1e6 + 1}).front(), "1000000.12");
}

TEST(ScaleBars, HaveARoundLengthAndItsUnit) {
  EXPECT_EQ(round_length(9.9, "", true).label, "5 \u00c5");
  EXPECT_EQ(round_length(25, "", true).label, "2 nm");
  EXPECT_EQ(round_length(25, "", true).value, 20);
  EXPECT_EQ(round_length(0.013, "", false).label, "0.01");
  EXPECT_EQ(round_length(0.06, "m", false).label, "50 mm");
  EXPECT_EQ(round_length(30, "mm", true).label, "20 mm");
}

TEST(ScaleBars, AreTrueAtTheTarget) {
  for (const auto& [flags, length] : {std::pair("", 10.0), {"--ortho --zoom=4", 2.0}}) {
    const Settings settings = annotated(std::string("--scale-bar ") + flags);
    const DisplayImage image = painted(settings);
    const auto is_ink = [](Rgba8 pixel, Point) { return pixel.red < 100 && pixel.alpha == 255; };
    const float bottom = box_of(image, is_ink).bottom;
    const Box bar =
        box_of(image, [&](Rgba8 pixel, Point p) { return is_ink(pixel, p) && p.y == bottom - 1; });
    EXPECT_NEAR(bar.width(), length * 300 * settings.camera.zoom / (100 * tangent_of_degrees(15)),
                0.5)
        << flags;
  }
}

TEST(Axes, TurnWithTheCamera) {
  const auto offsets = [](const std::string& eye) {
    const Settings settings = annotated("--axes --eye=" + eye);
    const DisplayImage image = painted(settings);
    const Point origin = AnnotationLayout({}, settings).axes.value().middle();
    const auto is_red = [](Rgba8 pixel, Point) { return pixel.red > pixel.blue + 100; };
    const auto is_blue = [](Rgba8 pixel, Point) { return pixel.blue > pixel.red + 100; };
    return std::pair(box_of(image, is_red).middle() - origin,
                     box_of(image, is_blue).middle() - origin);
  };
  EXPECT_GT(offsets("0,-9,0").first.x, 15);
  EXPECT_LT(offsets("0,9,0").first.x, -15);
  EXPECT_LT(offsets("0,9,0").second.y, -15);
  EXPECT_GT(offsets("9,0,9").first.y, 10);
}

void expect_apart_and_whole(const Settings& settings, const Captions& captions) {
  const AnnotationLayout layout(captions, settings);
  const std::array boxes{layout.legend.value().box, layout.label_box.value(), layout.axes.value(),
                         layout.scale_bar.value()};
  const Box picture{0, 0, static_cast<float>(settings.render.width),
                    static_cast<float>(settings.render.height)};
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    const Box a = boxes[i].grown(-0.01f);
    EXPECT_TRUE(holds(picture, a.corner()) && holds(picture, {a.right, a.bottom})) << i;
    for (const Box& b : std::span(boxes).first(i))
      EXPECT_TRUE(a.right < b.left || b.right < a.left || a.bottom < b.top || b.bottom < a.top)
          << i;
  }
  const Box stray = box_of(painted(settings, captions), [&](Rgba8 pixel, Point p) {
    return pixel.alpha > 0 &&
           std::ranges::none_of(boxes, [&](const Box& box) { return holds(box.grown(1.5f), p); });
  });
  EXPECT_LT(stray.right, 0);
}

TEST(Annotations, NeverCollideOrLeaveThePicture) {
  const std::string words = "A rather long title, with its unit (kJ/mol)";
  Legend swatches{words, {}, std::vector<Swatch>(21, {words, {1, 0, 0}})};
  Legend bar{words + words, ColorScale(ColorMap::kViridis, {-1.234e-5, 1e-6}), {}};
  for (const char* size : {"96x54", "320x180", "640x360", "300x900", "1200x150", "700x700"}) {
    SCOPED_TRACE(size);
    const Settings settings = annotated(fmt::format(
        "--axes --scale-bar --scale-unit='{0}' --label='{0} {0}\n{0}' --size={1} --eye=9,-9,1 "
        "--background=transparent",
        words, size));
    for (const Legend& legend : {swatches, bar}) expect_apart_and_whole(settings, {legend});
  }
}

TEST(Annotations, StandOutOnEveryBackground) {
  const auto has = [](const char* background, int least, int most) {
    const DisplayImage image =
        painted(annotated(std::string("--label=H --background=") + background));
    return std::ranges::any_of(image.pixels, [&](Rgba8 pixel) {
      return pixel.alpha == 255 && pixel.red >= least && pixel.red <= most;
    });
  };
  EXPECT_TRUE(has("1,1,1", 0, 50));
  EXPECT_TRUE(has("0,0,0", 200, 255));
  EXPECT_TRUE(has("transparent", 0, 50) && has("transparent", 250, 255));
}

TEST(Annotations, FadeTheSpheresUnderThemButNotASoftShadow) {
  const Settings settings = annotated("--axes");
  const Point spot = AnnotationLayout({}, settings).axes.value().middle() + Point{-30, 30};
  const auto under = [&](unsigned char grey) {
    DisplayImage image(settings.render.width, settings.render.height);
    std::ranges::fill(image.pixels, Rgba8{grey, grey, grey, 255});
    annotate(image, {}, settings);
    return Canvas(image).at(static_cast<int>(spot.x), static_cast<int>(spot.y)).red;
  };
  EXPECT_GT(under(0), 200);
  EXPECT_EQ(under(235), 235);
}

TEST(Annotations, ATitleTakesThePlaceOfTheColumnsName) {
  const Captions captions{Legend{"c_pe", ColorScale(ColorMap::kViridis, {0, 1}), {}}};
  EXPECT_EQ(AnnotationLayout(captions, annotated("--legend-title=none")).legend->title.lines,
            Words{"none"});
}

}  // namespace
}  // namespace spherelab::test
