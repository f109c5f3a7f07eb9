#include <fmt/core.h>

#include "scenes/load/sequence.h"
#include "scenes/model/projection.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

using Counts = std::map<std::string, std::size_t>;

class Styling : public testing::Test {
 protected:
  Scene styled(const std::string& flags) const {
    return Sequence({path}, parse_flag_line(flags)).still();
  }

  static testing::AssertionResult is_colored(const Scene& scene, std::size_t i, Srgb color) {
    const double error = length(widen(scene.surfaces.at(i).color) - widen(linear_color(color)));
    return error < 0.01 ? testing::AssertionSuccess()
                        : testing::AssertionFailure() << "off by " << error;
  }

  static std::string notes_of(const Scene& scene) {
    std::string all;
    for (const std::string& note : scene.notes) all += note + '\n';
    return all;
  }

  Scratch scratch;
  std::string path = scratch.write(
      "a.dump",
      "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n4\nITEM: BOX BOUNDS pp pp pp\n-1 7\n-1 7\n-1 7\n"
      "ITEM: ATOMS type x y z q\n2 0 0 0 -1\n1 2 0 0 0\n1 4 0 0 1\n2 6 0 0 3\n");
};

TEST_F(Styling, DataGetsAFigureWithNoFlags) {
  const Scene scene = styled("");
  EXPECT_EQ(scene.settings.render.integrator, Integrator::kStudio);
  EXPECT_EQ(widen(scene.settings.render.background.color), (Vec3d{1, 1, 1}));
  EXPECT_EQ(scene.spheres[0].radius, 1);
  EXPECT_TRUE(contains(notes_of(scene), "no radii, so they are 1, half the typical distance"));
  EXPECT_TRUE(is_colored(scene, 1, 0x56b4e9));
  EXPECT_TRUE(is_colored(scene, 0, 0xe69f00));
  EXPECT_FALSE(scene.legend);
}

TEST_F(Styling, ElementsBringTheirColoursAndRadii) {
  const Scene scene = styled("--types=1=o,2=Cu");
  EXPECT_EQ(scene.type_counts, (Counts{{"Cu", 2}, {"o", 2}}));
  EXPECT_EQ(scene.spheres[0].radius, 1.28f);
  EXPECT_EQ(scene.spheres[1].radius, 1.52f);
  EXPECT_TRUE(is_colored(scene, 0, 0xc88033));
  EXPECT_TRUE(scene.notes.empty());
  EXPECT_EQ(styled("--types=1=A,2=B").spheres[0].radius, 1);  // That B is not boron.
}

TEST_F(Styling, AVirtualSiteStaysInsideItsAtom) {
  path = scratch.write("a.gro",
                       "TIP5P\n3\n    1SOL     OW    1   0.000   0.000   0.000\n"
                       "    1SOL    HW1    2   0.096   0.000   0.000\n"
                       "    1SOL    LP1    3  -0.070   0.000   0.000\n1 1 1\n");
  const Scene scene = styled("--hide=LP1");
  EXPECT_LT(0.7 + scene.spheres.at(2).radius, scene.spheres[0].radius);
  EXPECT_TRUE(contains(notes_of(scene), "sites of no element have a radius of 0.5"));
  EXPECT_TRUE(contains(notes_of(scene), "expected O, H or water"));
}

TEST_F(Styling, RadiiAndColoursCanBeGivenForAllOrByType) {
  const Scene scene =
      styled("--types=1=big --radius=0.5,big=2 --radius-scale=3 '--colors=2=#ff0000'");
  EXPECT_EQ(scene.spheres[0].radius, 1.5);
  EXPECT_EQ(scene.spheres[1].radius, 6);
  EXPECT_TRUE(is_colored(scene, 0, 0xff0000));
}

TEST_F(Styling, NumbersRunOverTheMap) {
  const Scene whole = styled("--color-by=Q");
  EXPECT_EQ(whole.legend->scale->range(), (Range{-1, 3}));
  EXPECT_TRUE(is_colored(whole, 0, 0x440154));
  EXPECT_TRUE(is_colored(whole, 2, 0x21908d));
  EXPECT_TRUE(is_colored(whole, 3, 0xfde725));
  const Scene reversed =
      styled("--color-by=x --color-map=gray --color-range=4,2 --color-bar=false");
  EXPECT_TRUE(is_colored(reversed, 0, 0xffffff));
  EXPECT_TRUE(is_colored(reversed, 3, 0));
  EXPECT_FALSE(reversed.legend);
  EXPECT_EQ(styled("--color-by=y").legend->scale->range(), (Range{-1, 1}));
  EXPECT_EQ(styled("--color-by=q --hide=2").legend->scale->range(), (Range{0, 1}));
  EXPECT_TRUE(refuses([&] { styled("--color-by=charge"); }, "\"charge\""));
}

TEST_F(Styling, LargeNumbersThatLieCloseTogetherRunOverTheMapToo) {
  path = scratch.write("a.csv", "x,y,z,r,t\n0,0,0,1,1700000000\n2,0,0,1,NA\n4,0,0,1,1700000060\n");
  const Scene scene = styled("--color-by=t");
  EXPECT_EQ(scene.settings.data.style.color_range, (Range{1700000000, 1700000060}));
  EXPECT_TRUE(is_colored(scene, 0, 0x440154));
  EXPECT_TRUE(is_colored(scene, 2, 0xfde725));
  path = scratch.write("a.csv", "x,y,z,r,t\n0,0,0,1,0.1\n2,0,0,1,0.3\n");
  EXPECT_EQ(styled("--color-by=t").settings.data.style.color_range, (Range{0.1f, 0.3f}));
  path = scratch.write("a.csv", "x,y,z,r,t\n0,0,0,1,1\n2,0,0,1,2..5\n4,0,0,1,3\n");
  EXPECT_TRUE(contains(notes_of(styled("--color-by=t")), "\"2..5\" is no number, so all of t"));
}

TEST_F(Styling, ALabelThatIsNotUtf8AnswersToItsBytesAndToItsSpelling) {
  path = scratch.write("a.csv", "x,y,z,r,type\n0,0,0,1,Gr\xe4s\n2,0,0,1,Gr\xf6s\n");
  for (const char* flag : {"--hide=Gr\xe4s", "--hide='Gr\\xe4s'"})
    EXPECT_EQ(styled(flag).type_counts, (Counts{{"Gr\\xf6s", 1}}));
}

TEST_F(Styling, ChainsAndWater) {
  path = scratch.write(
      "a.pdb",
      "ATOM      1  CA  GLY B   1       0.000   0.000   0.000  1.00  9.00           C\n"
      "ATOM      2  O   GLY A   1       3.000   0.000   0.000  1.00  9.00           O\n"
      "HETATM    3  O   HOH A   2       6.000   0.000   0.000  1.00  9.00           O\n");
  const Scene scene = styled("--color-by=chain --hide=water");
  EXPECT_EQ(scene.type_counts, (Counts{{"C", 1}, {"O", 1}}));
  EXPECT_TRUE(is_colored(scene, 1, 0x56b4e9));
  ASSERT_EQ(scene.legend->swatches.size(), 2);
  EXPECT_EQ(scene.legend->swatches[1].label, "B");
  EXPECT_EQ(widen(scene.legend->swatches[1].color), widen(scene.surfaces[0].color));
  EXPECT_TRUE(contains(notes_of(styled("--hide=watr")), R"(did you mean "water"?)"));
  EXPECT_TRUE(contains(notes_of(styled("--cell=true")), "no cell"));
}

TEST_F(Styling, ASliceKeepsOneSideAndIsFaced) {
  EXPECT_EQ(styled("--slice=x").spheres.back().center.x, 2);
  EXPECT_EQ(styled("--slice=x --slice-at=4.5").spheres.size(), 3);
  const Scene scene = styled("--slice=-x --slice-at=4.5");
  ASSERT_EQ(scene.spheres.size(), 1);
  EXPECT_LT(normalize(*scene.settings.camera.eye - *scene.settings.camera.target).x, -0.7);
}

TEST_F(Styling, TheOutlineLiesOnTheCellsEdges) {
  const Scene scene = styled("--cell=true");
  std::map<std::array<int, 3>, int> edges;
  for (const Capsule& edge : scene.capsules) {
    const auto side = [](float x) { return x == -1 ? -1 : x == 7 ? 1 : 0; };
    const Vec3 middle = (edge.start + edge.end) * 0.5f;
    ++edges[{side(middle.x), side(middle.y), side(middle.z)}];
    EXPECT_EQ(length_squared(edge.end - edge.start), 64);
    EXPECT_EQ(std::abs(side(middle.x)) + std::abs(side(middle.y)) + std::abs(side(middle.z)), 2);
  }
  EXPECT_EQ(edges.size(), 12);
  EXPECT_EQ(scene.spheres.size(), 4);
  EXPECT_EQ(scene.settings.render.ao_distance, styled("").settings.render.ao_distance);
}

TEST_F(Styling, ASheetOrALineIsSeenFromItsBroadSideAndABoxWithZUp) {
  const auto view_of = [&](Vec3d u, Vec3d v, Vec3d w) {
    std::string table = "x,y,z\n";
    for (int i = 0; i < 125; ++i) {
      const Vec3d p = u * (i % 5) + v * std::floor(i % 25 / 5.0) + w * std::floor(i / 25.0);
      table += fmt::format("{},{},{}\n", p.x, p.y, p.z);
    }
    path = scratch.write("a.csv", table);
    const Camera camera = styled("").settings.camera;
    return view_axes(*camera.target - *camera.eye, camera.upward());
  };
  EXPECT_EQ(view_of({1, 0, 0}, {0, 1, 0}, {}).right, (Vec3d{1, 0, 0}));
  EXPECT_EQ(view_of({1, 0, 0}, {0, 0, 3}, {}).up, (Vec3d{0, 0, 1}));
  EXPECT_NEAR(std::abs(dot(view_of({1, 2, 0}, {0, 1, 1}, {}).forward, normalize({2, -1, 1}))), 1,
              1e-6);
  EXPECT_NEAR(dot(view_of({1, -2, 1}, {}, {}).forward, {1, -2, 1}), 0, 1e-6);
  EXPECT_GT(view_of({1, 0, 0}, {0, 1, 0}, {0, 0, 1}).up.z, 0.9);
  const Camera along = styled("--view=-y").settings.camera;
  EXPECT_EQ(normalize(*along.eye - *along.target), (Vec3d{0, -1, 0}));
}

TEST_F(Styling, ASceneFileSaysWhatFlagsDoAndTheOuterOneWins) {
  const Style flagged = styled(
                            "--types=1=Cu --radius=Cu=2 --hide=2,water --color-by=q "
                            "--color-range=0,1 --slice=z --cell=true")
                            .settings.data.style;
  path = scratch.write("inner.toml", R"([particles]
types = { 1 = "Cu" }
radius = { Cu = 2 }
hide = [2, "water"]
color_by = "q"
color_range = [0, 1]
slice = "z"
cell = true
[[files]]
path = "a.dump"
)");
  EXPECT_EQ(styled("").settings.data.style, flagged);
  path = scratch.write("outer.toml", "[particles]\nradius = 3\n[[files]]\npath = \"inner.toml\"\n");
  EXPECT_EQ(styled("").type_counts, (Counts{{"Cu", 2}}));
  EXPECT_EQ(styled("").spheres[0].radius, 3);
}

TEST_F(Styling, AnyTextSurvivesAsFlags) {
  Settings settings;
  settings.data.style.color_by = "it's 100% \"\u03c3\" $x";
  settings.data.style.hidden = {"01", "1e3", "7"};
  EXPECT_EQ(with_flags({}, flags_for(settings)).data.style, settings.data.style);
}

TEST_F(Styling, MistakesAreNamed) {
  for (const auto& [flags, message] : {std::pair("--types=Cu", "takes LABEL=VALUE"),
                                       {"--radius=1,2", "two values for all"},
                                       {"--radius=0", "must be from"},
                                       {"--color-range=1,1", "must differ"},
                                       {"--colors=1=#e69f0", "such as #e69f00"},
                                       {"--slice=w", "or an axis"},
                                       {"--color-map=virdis", "did you mean"},
                                       {"--frame=1", "has no frame 1, only frame 0"}}) {
    EXPECT_TRUE(refuses([&, &text = flags] { styled(text); }, message));
  }
  path = "weekend";
  EXPECT_TRUE(refuses([&] { styled("--cell=true"); }, "weekend has no data file"));
}

TEST(Palette, ALabelKeepsItsColourWhoeverElseIsThere) {
  EXPECT_EQ(Palette({"2"}).color_of("2"), Palette({"3", "1", "2"}).color_of("2"));
  EXPECT_EQ(Palette({"b", "100", "20"}).labels(), (std::vector<std::string>{"20", "100", "b"}));
  const Palette two({"A", "B"});
  for (const char* newcomer : {"C", "D", "1", "water"}) {
    EXPECT_NE(two.color_of(newcomer), two.color_of("A"));
    EXPECT_NE(two.color_of(newcomer), two.color_of("B"));
  }
}

TEST_F(Styling, AnIncludedFilesSettingsHoldUntilTheyAreOverridden) {
  scratch.write("in.toml",
                "[particles]\ncolor_by = \"q\"\ncolor_range = [0, 100]\ncolor_map = \"gray\"\n"
                "radius_scale = 2\ncell = true\n[[files]]\npath = \"a.dump\"\n");
  const Scene plain = styled("--color-by=q --color-range=0,100");
  path = scratch.write("out.toml", "[[files]]\npath = \"in.toml\"\n");
  EXPECT_EQ(styled("").legend.value().scale.value().range().high, 100);
  const Scene reset = styled("--color-map=viridis --radius-scale=1 --cell=false");
  EXPECT_EQ(reset.spheres.size(), 4);
  EXPECT_EQ(reset.spheres[0].radius, 1);
  EXPECT_EQ(widen(reset.surfaces[3].color), widen(plain.surfaces[3].color));
}

TEST_F(Styling, AColumnIsWordsOrNumbersInEveryFrameAndWordsKeepTheirSpelling) {
  const auto frame = [](const char* a, const char* b, const char* c) {
    return fmt::format(
        "3\nProperties=species:S:1:pos:R:3:tag:S:1\nC 0 0 0 {}\nC 2 0 0 {}\nC 4 0 0 {}\n", a, b, c);
  };
  path = scratch.write("a.xyz", frame("007", "7", "a") + frame("7", "007", "7"));
  const std::string flags = "--color-by=tag --colors=007=#ff0000,7=#0000ff";
  EXPECT_TRUE(is_colored(styled(flags), 0, 0xff0000));
  EXPECT_TRUE(is_colored(styled(flags), 1, 0x0000ff));
  EXPECT_TRUE(is_colored(styled(flags + " --frame=1"), 1, 0xff0000));
  path = scratch.write("b.xyz", frame("1", "2", "3") + frame("1", "a", "3"));
  EXPECT_TRUE(refuses([&] { styled("--color-by=tag --frame=1"); }, "but words in frame 1"));
}

TEST_F(Styling, AGrowingCellStaysInView) {
  const auto frame = [](int side) {
    return fmt::format("1\nLattice=\"{0} 0 0 0 {0} 0 0 0 {0}\"\nC 1 1 1\n", side);
  };
  Sequence sequence({scratch.write("a.xyz", frame(4) + frame(40))}, parse_flag_line("--cell"));
  const Camera camera = sequence.begin({0, 1}).settings.camera;
  EXPECT_GT(length(*camera.eye - *camera.target), 40);
}

TEST_F(Styling, WhatIsLeftOutOrDoesNothingGetsANote) {
  EXPECT_TRUE(contains(notes_of(styled("--hide=1,2")), "leaves no particle"));
  EXPECT_TRUE(contains(notes_of(styled("--color-map=gray")), "do nothing unless --color-by"));
  const std::string frame = "1\n\nC 0 0 0\n";
  scratch.write("two.xyz", frame + frame);
  scratch.write("three.xyz", frame + frame + frame);
  Sequence both(
      {scratch.write("a.toml", "[[files]]\npath = \"two.xyz\"\n[[files]]\npath = \"three.xyz\"")});
  EXPECT_TRUE(contains(notes_of(both.begin({0, both.count() - 1})), "three.xyz has 3 frames"));
}

}  // namespace
}  // namespace spherelab::test
