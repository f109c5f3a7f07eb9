#include "scenes/model/camera_path.h"

#include <numbers>

#include "scenes/load/sequence.h"
#include "scenes/model/projection.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

/// Ten from the origin, with z up.
Camera keyed(const std::string& keys) {
  return with_flags({}, "--eye=0,-10,0 --target=0,0,0 --up=z " + keys).camera;
}

Camera at(const Camera& camera, double now, double last = 100) {
  return camera_at(camera, {now, 0, last});
}

testing::AssertionResult is_at(Vec3d got, Vec3d wanted, double within = 1e-5) {
  if (length(got - wanted) <= within) return testing::AssertionSuccess();
  return testing::AssertionFailure() << got.x << "," << got.y << "," << got.z;
}

TEST(Projection, DirectionsMatchTheLibrary) {
  for (const auto& [x, y] : {std::pair(1.0, 0.0), {1, 1}, {1, 0.99}, {0, 2}, {-3, 1e-9}, {-1, -7}})
    EXPECT_NEAR(degrees_of_direction(x, y), std::atan2(y, x) * 180 / std::numbers::pi, 1e-12);
}

TEST(CameraKeys, GoRoundTheTargetAndNotThroughIt) {
  const Camera camera = keyed("--key=eye=0,-10,0 --key=eye=0,10,0");
  for (int frame = 0; frame <= 100; ++frame) EXPECT_NEAR(length(*at(camera, frame).eye), 10, 1e-9);
  EXPECT_TRUE(is_at(*at(camera, 50).eye, {10, 0, 0}));
  EXPECT_TRUE(is_at(*at(camera, 100).eye, {0, 10, 0}));
  EXPECT_TRUE(at(camera, 50).keys.empty());
}

TEST(CameraKeys, AreMetAtTheirFramesAndSpreadBetweenThem) {
  const Camera camera = keyed(
      "--key='frame=10 zoom=1' --key=zoom=2 --key='frame=30 zoom=8 fov=50' --key=view=x "
      "--key='frame=-11 target=0,0,5'");
  for (const auto& [frame, zoom] : {std::pair(0, 1), {10, 1}, {20, 2}, {30, 8}, {100, 8}})
    EXPECT_NEAR(at(camera, frame).zoom, zoom, 1e-5) << frame;
  EXPECT_EQ(at(camera, 20).fov, 30);
  EXPECT_EQ(at(camera, 45).fov, 50);
  EXPECT_TRUE(is_at(*at(camera, 60).eye, {10, 0, 0}));
  EXPECT_TRUE(is_at(*at(camera, 90).eye, {10, 0, 5}));
}

TEST(CameraKeys, NeverJerkOrRollEvenOverTheTop) {
  for (const char* keys : {"--key=view=-y --key=view=x --key=view=y --key=view=-x --key=view=-y",
                           "--key=view=z --key=view=x", "--key=view=x --key=view=z --key=view=y",
                           "--key=view=-y --key='up=-z zoom=3'",
                           "--key=view=-y --key='view=z up=y' --key='view=1,1,1 target=3,0,0'"}) {
    const Camera camera = keyed(keys);
    const auto marks = [&](int frame) {
      const Camera now = at(camera, frame, 1000);
      return std::pair(*now.eye, view_axes(*now.target - *now.eye, now.upward()).right);
    };
    double jerk = 0;
    for (int frame = 0; frame <= 1000; ++frame) {
      const auto before = marks(frame - 1), now = marks(frame), after = marks(frame + 1);
      jerk = std::max({jerk, length(before.first + after.first - now.first * 2) / 10,
                       length(before.second + after.second - now.second * 2)});
    }
    EXPECT_LT(jerk, 3e-4) << keys;
  }
}

TEST(CameraKeys, APlacedEyeStaysWhileItsTargetMoves) {
  const Camera camera = keyed("--key=eye=0,-5,1 --key=target=8,0,0");
  EXPECT_EQ(at(camera, 50).eye, (Vec3d{0, -5, 1}));
  EXPECT_EQ(at(camera, 50).target, (Vec3d{4, 0, 0}));
}

TEST(CameraKeys, SurviveBeingWrittenAsFlags) {
  const Settings settings{
      keyed("--key='frame=2.5 eye=1, 2, 3 up=y' --key='view=-x target=0,0,0.1 fov=9 zoom=3'")};
  ASSERT_EQ(settings.camera.keys.size(), 2);
  EXPECT_EQ(settings.camera.keys[0].eye, (Vec3d{1, 2, 3}));
  EXPECT_EQ(with_flags({}, flags_for(settings)), settings);
  EXPECT_TRUE(with_flags(settings, "--key=none").camera.keys.empty());
  EXPECT_TRUE(with_flags(settings, "--eye=1,1,1").camera.keys.empty());
  EXPECT_EQ(with_flags(settings, "--key=zoom=2").camera.keys.size(), 1);
}

TEST(CameraKeys, MistakesAreNamed) {
  for (const auto& [keys, message] :
       {std::pair("--key=zom=2", R"(did you mean "zoom"?)"),
        {"--key=x", "write a key as in"},
        {"--key='zoom=2 zoom=3'", "zoom twice"},
        {"--key=zoom=0", "zoom must be from"},
        {"--key=frame=0,view=x", "frame must be a number"},
        {"--key='view=x eye=1,1,1'", "not both"},
        {"--key=frame=5 --key=zoom=2 --key=frame=5", "in the order of their frames"},
        {"--key=frame=-1 --key=frame=5", "5 follows -1"},
        {"--key=zoom=1 --key=eye=0,0,0", "camera key 2 are the same point"}}) {
    EXPECT_TRUE(refuses([text = keys] { at(keyed(text), 0); }, message));
  }
}

TEST(CameraKeys, ASceneFileSaysWhatFlagsDo) {
  const Scratch scratch;
  const auto keys_in = [&](const std::string& text) {
    return describe({scratch.write("a.toml", text)}).scene.settings.camera.keys;
  };
  EXPECT_EQ(keys_in("[[camera.keys]]\nframe = 0\nview = \"-y\"\n"
                    "[[camera.keys]]\neye = [1, 2, 3.5]\nzoom = 2\n"),
            keyed("--key='frame=0 view=-y' --key='eye=1,2,3.5 zoom=2'").keys);
  EXPECT_TRUE(refuses([&] { keys_in("[[camera.keys]]\nzoom = 2\n[[camera.keys]]\nzom = 2"); },
                      R"(a.toml:4: unknown key "zom")"));
  EXPECT_TRUE(refuses([&] { keys_in("[[camera.keys]]\nzoom = 2\n[[camera.keys]]\nfov = 200"); },
                      "a.toml:3: "));
  EXPECT_TRUE(refuses([&] { keys_in("[camera.keys]\nzoom = 2"); }, "[[camera.keys]]"));
}

}  // namespace
}  // namespace spherelab::test
