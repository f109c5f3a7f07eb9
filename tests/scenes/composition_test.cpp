#include <fmt/format.h>

#include "scenes/load/sequence.h"
#include "scenes/model/annotation_layout.h"
#include "scenes/model/projection.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/rendering.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

class Composing : public testing::Test {
 protected:
  /// Three arms of different lengths, whose box has its middle in empty space.
  void SetUp() override {
    std::string text = "x,y,z,r\n";
    for (int i = 0; i < 12; ++i)
      text += fmt::format("{0},0,0,0.6\n0,{1},0,0.6\n0,0,{2},0.6\n", i, 0.8 * i, 0.7 * i);
    path = scratch.write("a.csv", text);
  }

  Sequence opened(const std::string& flags) const {
    return Sequence({path}, parse_flag_line("--size=400x300 --samples=2 --integrator=ao "
                                            "--background=transparent " +
                                            flags));
  }
  Scene framed(const std::string& flags) const { return opened(flags).still(); }

  /// Of the pixels that something covers, within `area`.
  static Box covered(const Scene& scene, const Box& area = {0, 0, 1e6, 1e6}) {
    const Image image = render("cpu", scene).image;
    Box box{1e6, 1e6, -1, -1};
    for (std::uint32_t i = 0; i < image.pixels.size(); ++i) {
      const std::uint32_t row = i / image.width;
      const auto x = static_cast<float>(i % image.width);
      const auto y = static_cast<float>(row);
      if (image.pixels[i].alpha == 0 || x < area.left || x + 1 > area.right || y < area.top ||
          y + 1 > area.bottom)
        continue;
      box = {std::min(box.left, x), std::min(box.top, y), std::max(box.right, x + 1),
             std::max(box.bottom, y + 1)};
    }
    return box;
  }

  /// How far it reaches towards the picture's edges, where the margin is at 0.92.
  static double reach_of(const Scene& scene) {
    const Box box = covered(scene);
    return std::max(
        {1 - box.left / 200, box.right / 200 - 1, 1 - box.top / 150, box.bottom / 150 - 1});
  }

  Scratch scratch;
  std::string path;
};

TEST_F(Composing, WhatIsSeenIsCentredAndFillsThePicture) {
  for (const char* flags :
       {"", "--ortho", "--fov=90", "--view=1,-1,0.2", "--view=-1,-1,-1 --fov=60"}) {
    const Box box = covered(framed(flags));
    EXPECT_NEAR(box.middle().x, 200, 1.5) << flags;
    EXPECT_NEAR(box.middle().y, 150, 1.5) << flags;
    EXPECT_NEAR(std::max(box.width() / 400, box.height() / 300), 0.92, 0.01) << flags;
  }
}

TEST_F(Composing, ALegendTakesRoomOnItsOwnSideOnly) {
  const Scene scene = framed("--color-by=z --size=300x500");
  const Box legend = AnnotationLayout(captions_of(scene), scene.settings).legend.value().box;
  const Box box = covered(scene);
  EXPECT_NEAR(box.left, 12, 1.5);
  EXPECT_NEAR(box.right, legend.left - 6, 2);
}

TEST_F(Composing, TheSubjectKeepsOutOfTheAnnotations) {
  std::string text = "x,y,z,r\n";
  for (int i = 0; i < 40 * 30; ++i) text += fmt::format("{},{},0,0.6\n", i % 40, i / 40);
  path = scratch.write("sheet.csv", text);
  for (const char* size : {"400x300", "300x300", "600x200"}) {
    const Scene scene = framed(std::string("--axes --scale-bar --label=sheet --size=") + size);
    const AnnotationLayout layout(captions_of(scene), scene.settings);
    for (const auto& box : {layout.label_box, layout.axes, layout.scale_bar})
      EXPECT_LT(covered(scene, box.value()).right, 0) << size;
    EXPECT_GT(covered(scene).height(), 0.55 * scene.settings.render.height) << size;
  }
}

TEST_F(Composing, ManySpheresAreFramedAsAFewAre) {
  std::string text = "x,y,z,r\n";
  for (int i = 0; i < 64'000; ++i) {
    if (i % 40 + i / 40 % 40 < 55)
      text += fmt::format("{},{},{},0.5\n", i % 40, i / 40 % 40, i / 1600);
  }
  path = scratch.write("block.csv", text);
  EXPECT_NEAR(reach_of(framed("")), 0.92, 0.015);
}

TEST_F(Composing, ZoomMagnifiesWithAnyCameraAndIsRecorded) {
  for (const std::string camera : {"--ortho", "", "--eye=40,-30,20 --target=3,3,3"}) {
    const Scene half = framed(camera + " --zoom=0.5");
    EXPECT_NEAR(covered(half).height() / covered(framed(camera)).height(), 0.5, 0.02) << camera;
    EXPECT_EQ(framed(flags_for(half.settings)).settings, half.settings);
  }
  EXPECT_FALSE(contains(flags_for(load_scene("weekend").settings), "zoom"));
}

TEST_F(Composing, AGivenTargetStaysInTheMiddle) {
  const Camera camera = framed("--target=1,1,1 --color-by=z").settings.camera;
  EXPECT_FALSE(camera.shift_x || camera.shift_y);
  const Settings shifted = framed("--color-by=z").settings;
  EXPECT_TRUE(shifted.camera.shift_x);
  for (const char* flag : {"--target=1,1,1", "--eye=50,0,0"})
    EXPECT_FALSE(with_flags(shifted, flag).camera.shift_x) << flag;
}

TEST_F(Composing, ATurntableIsOnItsAxisAndKeysStayInView) {
  EXPECT_FALSE(opened("").begin({0, 0}, Framing::kAllRound).settings.camera.shift_x);
  Scene scene = opened("--key=view=-y --key=view=1,0,1 --key=view=y").begin({0, 0});
  const Camera keyed = scene.settings.camera;
  double most = 0;
  for (int frame = 0; frame <= 14; ++frame) {
    scene.settings.camera = camera_at(keyed, {1.0 * frame, 0, 14});
    most = std::max(most, reach_of(scene));
  }
  EXPECT_NEAR(most, 0.91, 0.025);
}

TEST_F(Composing, AFloorIsSeenFromAboveWithZUp) {
  path = scratch.write("flat.xyz", "3\n\nO 0 0 0\nH 1 0 0\nH -0.3 0.9 0\n");
  const Camera camera = framed("--floor").settings.camera;
  EXPECT_EQ(camera.up, (Vec3d{0, 0, 1}));
  EXPECT_NEAR(normalize(*camera.eye - *camera.target).z, 0.35, 0.01);
  SetUp();
  const Camera bare = framed("--up=z").settings.camera;
  EXPECT_GT(length(*framed("--floor").settings.camera.eye - *bare.target),
            length(*bare.eye - *bare.target));
}

/// All is at rest but in one frame.
std::string frames_that_peak(int count, int peak) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format("2\nProperties=species:S:1:pos:R:3:heat:R:1\nC 0 0 0 0\nC 3 0 {} {}\n",
                        i == peak ? 30 : 0, i == peak ? 50.5 : 0);
  }
  return text;
}

TEST_F(Composing, TheCameraAndTheColoursSuitTheFramesBetweenTheEnds) {
  path = scratch.write("run.xyz", frames_that_peak(90, 13));
  Sequence sequence = opened("--color-by=heat --view=-y");
  Settings settings = sequence.begin({0, 89}).settings;
  EXPECT_EQ(settings.data.style.color_range, (Range{0, 50.5}));
  settings.data.frame = 13;
  const Scene peak = sequence.frame(settings);
  EXPECT_TRUE(peak.legend.value().scale);
  EXPECT_NEAR(covered(peak).height(), 0.92 * 300, 3);
  EXPECT_NE(sequence.begin({14, 89}).settings.data.style.color_range, (Range{0, 50.5}));
}

}  // namespace
}  // namespace spherelab::test
