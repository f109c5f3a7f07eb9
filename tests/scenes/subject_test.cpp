#include <fmt/format.h>

#include "scenes/load/sequence.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

class Framed : public testing::Test {
 protected:
  /// A block of beads, 4 by 3 by 3, and further rows.
  std::string block_with(const std::string& rows) const {
    std::string text = "x,y,z,r,material\n";
    for (int i = 0; i < 36; ++i) text += fmt::format("{},{},{},0.5,\n", i % 4, i / 4 % 3, i / 12);
    return scratch.write("a.csv", text + rows);
  }

  static Scene still(const std::string& path, const std::string& flags = "") {
    return Sequence({path}, parse_flag_line(flags)).still();
  }
  static double distance_in(const Scene& scene) {
    return length(*scene.settings.camera.eye - *scene.settings.camera.target);
  }

  Scratch scratch;
  Scene plain = still(block_with(""));
};

TEST_F(Framed, AnEscapedParticleMovesNeitherTheCameraNorTheSlice) {
  const std::size_t half = still(block_with(""), "--slice=x").spheres.size();
  const std::string path = block_with("-1e6,40,3,0.5,\n");
  const Scene scene = still(path);
  EXPECT_EQ(scene.settings.camera, plain.settings.camera);
  EXPECT_EQ(scene.spheres.size(), 37);
  EXPECT_TRUE(contains(scene.notes.at(0), "leaves out 1 sphere(s) far from the rest"));
  EXPECT_EQ(still(path, "--slice=x").spheres.size(), half + 1);
  EXPECT_EQ(still(path, "--color-by=x").settings.data.style.color_range, (Range{0, 3}));
  EXPECT_GT(distance_in(still(block_with("0,0,12,0.5,\n"))), 2 * distance_in(plain));
  EXPECT_GT(distance_in(still(block_with("0,0,80,4,\n"))), 80);  // A projectile.
}

TEST_F(Framed, SeveralMayEscapeFromAFewIfTheyGoFar) {
  EXPECT_LT(distance_in(still(block_with("900,0,0,0.5,\n0,900,0,0.5,\n0,0,900,0.5,\n"))), 20);
  EXPECT_LT(
      distance_in(still(scratch.write("a.xyz", "4\n\nO 0 0 0\nH 1 0 0\nO 3 0 0\nH 900 400 0\n"))),
      20);
}

TEST_F(Framed, TheFewOfAMoviesFirstFrameAreNoStrays) {
  std::string text = "2\n\nC 0 0 900\nC 3 0 900\n100\n\n";
  for (int i = 0; i < 100; ++i) text += fmt::format("C {} {} 0\n", i % 10, i / 10);
  EXPECT_GT(distance_in(Sequence({scratch.write("a.xyz", text)}).begin({0, 1})), 400);
}

TEST_F(Framed, ALampIsInViewOnlyAmongTheOthers) {
  const auto with_lamp = [&](const std::string& center) {
    return still(scratch.write(
        "a.toml",
        "[materials.lamp]\nemission = [9, 9, 9]\n[[spheres]]\ncenter = [0, 0, 0]\nradius = 1\n"
        "[[spheres]]\nmaterial = \"lamp\"\nradius = 2\ncenter = " +
            center + "\n"));
  };
  EXPECT_EQ(with_lamp("[0, 50, 0]").settings.camera.target, Vec3d{});
  EXPECT_TRUE(contains(with_lamp("[0, 50, 0]").notes.at(0), "leaves out lamps"));
  EXPECT_EQ(with_lamp("[0, 3, 0]").settings.camera.target, (Vec3d{0, 2, 0}));
}

TEST_F(Framed, ALargeGrainIsInViewButAFloorIsBelow) {
  for (const char* grain :
       {"104,1,1,100,\n", "1,1,103,100,\n", "-70,-70,-20,100,\n", "0,0,-50.5,50,\n"}) {
    const Scene scene = still(block_with(grain));
    EXPECT_GT(distance_in(scene), 150) << grain;
    EXPECT_TRUE(contains(scene.notes.at(0), "as a grain"));
  }
  EXPECT_LT(distance_in(still(block_with("0,-100.5,0,100,\n"))), 20);
  EXPECT_LT(distance_in(still(block_with("-1000.5,0,0,1000,\n"))), 20);
  for (const auto& [floor, up] : {std::pair("0,-1000.5,0,1000,\n", Vec3d{0, 1, 0}),
                                  {"0,0,-1000.5,1000,metal\n", {0, 0, 1}}}) {
    const Scene scene = still(block_with(floor));
    EXPECT_LT(distance_in(scene), 20);
    EXPECT_EQ(scene.settings.camera.up, up);
    EXPECT_TRUE(contains(scene.notes.at(0), "took the sphere of radius 1000 as a floor"));
  }
}

TEST_F(Framed, AMetalRowLeavesTheCameraAsItIs) {
  const Scene scene = still(block_with("1,1,1,0.5,metal\n"));
  EXPECT_EQ(scene.settings.camera, plain.settings.camera);
  EXPECT_EQ(scene.settings.render.integrator, Integrator::kPath);
}

TEST_F(Framed, ACellIsInViewHoweverLarge) {
  std::string text = "400000\nLattice=\"9000 0 0 0 9000 0 0 0 9000\"\n";
  for (int i = 0; i < 400000; ++i)
    text += fmt::format("C {} {} {}\n", i % 70, i / 70 % 70, i / 4900);
  const Scene scene = still(scratch.write("a.xyz", text), "--cell");
  EXPECT_GT(distance_in(scene), 9000);
  EXPECT_TRUE(scene.notes.empty());
}

}  // namespace
}  // namespace spherelab::test
