#include <fmt/core.h>

#include "scenes/load/sequence.h"
#include "scenes/load/toml_writer.h"
#include "tests/support/errors.h"
#include "tests/support/flags.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

class FigureStyle : public testing::Test {
 protected:
  /// Three residues of chain A, one more after a gap, two of chain B, a ligand and a water.
  FigureStyle() {
    std::string text;
    int serial = 0;
    const auto add = [&](const char* name, const char* residue, char chain, int number, double x,
                         double y) {
      text += fmt::format(
          "ATOM  {:5}  {:<3} {:3} {}{:4}    {:8.3f}{:8.3f}   0.000  1.00{:6.2f}           {}\n",
          ++serial, name, residue, chain, number, x, y, x + 0.5, name[0]);
    };
    add("CA", "GLY", 'A', 1, 0, 0);
    add("CA", "ALA", 'A', 2, 3.5, 1.5);
    add("CB", "ALA", 'A', 2, 3.5, 3);
    add("CA", "GLY", 'A', 3, 7, 0);
    add("CA", "GLY", 'A', 9, 20, 0);
    add("CA", "GLY", 'B', 1, 23.8, 0);
    add("CA", "GLY", 'B', 2, 27.6, 0);
    add("C1", "EOH", 'B', 3, 0, 10);
    add("C2", "EOH", 'B', 3, 1.5, 10);
    add("O", "EOH", 'B', 3, 2.9, 10);
    add("O", "HOH", 'C', 4, 9, 10);
    path = scratch.write("a.pdb", text);
  }

  Scene styled(const std::string& flags) const {
    return Sequence({path}, parse_flag_line(flags)).still();
  }

  std::string notes_for(const std::string& flags) const {
    std::string all;
    for (const std::string& note : styled(flags).notes) all += note + '\n';
    return all;
  }

  static Words swatches_of(const Scene& scene) {
    Words labels;
    for (const Swatch& swatch : scene.legend.value().swatches) labels.push_back(swatch.label);
    return labels;
  }

  /// A frame for each list, with a particle for each value of the column `v`.
  void write_frames(const std::vector<Words>& frames) {
    std::string text;
    for (const Words& values : frames) {
      text += fmt::format("{}\nProperties=species:S:1:pos:R:3:v:S:1\n", values.size());
      for (std::size_t i = 0; i < values.size(); ++i)
        text += fmt::format("Cu {} 0 0 {}\n", 3 * i, values[i]);
    }
    path = scratch.write("a.xyz", text);
  }

  static Vec3d color(Srgb srgb) { return widen(linear_color(srgb)); }

  Scratch scratch;
  std::string path;
};

TEST_F(FigureStyle, LaterRulesWinKeyByKey) {
  const Scene scene = styled(
      "--select='not protein' --style='all: color=red radius=2' --style='element == O: color=#00f' "
      "--style='water: opacity=0.25 radius=1' --style='name == C2: opacity=0'");
  ASSERT_EQ(scene.spheres.size(), 3);
  EXPECT_EQ(widen(scene.surfaces[0].color), color(0xff0000));
  EXPECT_EQ(widen(scene.surfaces[2].color), color(0x0000ff));
  EXPECT_EQ(std::pair(scene.spheres[1].radius, scene.spheres[2].radius), std::pair(2.f, 1.f));
  EXPECT_EQ(scene.materials[scene.surfaces[1].material].opacity, 1);
  EXPECT_EQ(scene.materials[scene.surfaces[2].material].opacity, 0.25);
  EXPECT_TRUE(scene.is_in_angstroms);
}

TEST_F(FigureStyle, ASelectionCanGrowToWholeResidues) {
  EXPECT_EQ(styled("--select='byres(name in (CB, C1))'").spheres.size(), 5);
  write_frames({{"1"}});
  EXPECT_TRUE(refuses([&] { styled("--select='byres(all)'"); }, "needs the column resid"));
}

TEST_F(FigureStyle, ABondIsOneCapsuleOrTwoThatMeet) {
  const Scene scene = styled("--select=ligand --bonds");
  EXPECT_EQ(scene.bond_count, 2);
  ASSERT_EQ(scene.capsules.size(), 3);
  const auto oxygen =
      std::ranges::find(scene.capsules, 2.9f, [](const Capsule& c) { return c.start.x; });
  ASSERT_NE(oxygen, scene.capsules.end());
  EXPECT_FLOAT_EQ(oxygen->end.x, 2.2f);
  EXPECT_EQ(
      widen(
          scene.capsule_surfaces[static_cast<std::size_t>(oxygen - scene.capsules.begin())].color),
      widen(scene.surfaces[2].color));
  EXPECT_LT(2 * oxygen->radius, scene.spheres[2].radius);
  EXPECT_EQ(styled("--select=ligand --bonds --hide=O").bond_count, 1);
  EXPECT_EQ(styled("--select=ligand --bonds --slice=x --slice-at=1").bond_count, 0);

  const Scene sticks = styled("--select=ligand --style='all: as=sticks color=gray'");
  ASSERT_EQ(sticks.capsules.size(), 2);
  for (const Sphere& sphere : sticks.spheres) EXPECT_EQ(sphere.radius, sticks.capsules[0].radius);
}

TEST_F(FigureStyle, ATraceIsUnbrokenButForGapsAndChains) {
  const std::string trace = "--select=protein --style='all: as=trace radius=0.8' ";
  const Scene scene = styled(trace + "--color-by=chain");
  EXPECT_TRUE(scene.spheres.empty());
  std::vector<float> starts{scene.capsules.at(0).start.x};
  for (std::size_t i = 1; i < scene.capsules.size(); ++i) {
    if (widen(scene.capsules[i].start) != widen(scene.capsules[i - 1].end))
      starts.push_back(scene.capsules[i].start.x);
  }
  EXPECT_EQ(starts, (std::vector{0.f, 23.8f}));
  EXPECT_EQ(widen(scene.capsule_surfaces.back().color), widen(scene.legend->swatches.at(1).color));

  const Scene side_chain = styled(trace + "--style='residue == ALA: as=sticks'");
  ASSERT_EQ(side_chain.capsules.size(), scene.capsules.size() + 1);
  EXPECT_LT(side_chain.capsules[0].radius, 0.3);
  EXPECT_EQ(styled(trace + "--style='name == CB: as=sticks'").bond_count, 1);
}

TEST_F(FigureStyle, ListsTakeTypesAndTheWordsOfTheColumn) {
  const Scene scene =
      styled("--color-by=residue --hide=GLY,ALA --radius=HOH=3,C=1 --colors=EOH=1,0,0,O=lime");
  ASSERT_EQ(scene.spheres.size(), 4);
  EXPECT_EQ(std::pair(scene.spheres[0].radius, scene.spheres[3].radius), std::pair(1.f, 3.f));
  EXPECT_EQ(widen(scene.surfaces[0].color), color(0xff0000));
  EXPECT_EQ(widen(scene.surfaces[2].color), color(0x00ff00));
  EXPECT_EQ(swatches_of(scene), (Words{"EOH", "O"}));
  EXPECT_EQ(scene.notes, Words{});
}

TEST_F(FigureStyle, AControlThatMatchesNothingSaysSo) {
  for (const auto& [flags, note] :
       {std::pair("--hide=EOH", "--hide has the unknown type \"EOH\""),
        {"--color-by=residue --radius=EHO=1", "did you mean \"EOH\"?"},
        {"--colors=water=red", "--colors has the unknown type \"water\""},
        {"--color-by=chain --hide=C", "takes \"C\" as the type"},
        {"--style='x > 99: color=red'", "--style \"x > 99\" matches no particle"},
        {"--select='chain in (A, b)'", "did you mean \"B\"?"},
        {"--style='water: as=sticks'", "are bonded"},
        {"--style='ligand: as=trace'", "as=trace draws nothing"}}) {
    EXPECT_TRUE(contains(notes_for(flags), note));
  }
}

TEST_F(FigureStyle, MistakesInARuleAreNamed) {
  for (const auto& [rule, message] : {std::pair("water", "needs a selection, a colon and a look"),
                                      {"water:", "needs color, radius, opacity or as"},
                                      {"water: red", "KEY=VALUE"},
                                      {"water: colour=red", "did you mean \"color\""},
                                      {"water: color=ornage", "did you mean \"orange\""},
                                      {"water: color=255,0,0", "from 0 to 1"},
                                      {"water: opacity=2", "opacity must be from 0 to 1"},
                                      {"water: as=stick", "did you mean \"sticks\""},
                                      {"watr: as=sticks", "did you mean \"water\""}}) {
    EXPECT_TRUE(refuses([&, &text = rule] { styled(fmt::format("--style='{}'", text)); }, message));
  }
  std::string flags;
  for (int i = 1; i <= 9; ++i) flags += fmt::format(" --style='index == {0}: opacity=0.{0}'", i);
  EXPECT_TRUE(refuses([&] { styled(flags); }, "9 different opacities"));
}

TEST_F(FigureStyle, RulesAreTheSameAsFlagsInASceneFileAndInARecord) {
  const Settings flagged =
      parse_flags({{"style", "name in (C1', 'a;b:c'): color=1, 0, 0 as=sticks"},
                   {"style", "water: opacity=.5"}})
          .over({});
  ASSERT_EQ(flagged.data.style.rules.size(), 2);
  EXPECT_EQ(with_flags({}, flags_for(flagged)), flagged);
  EXPECT_EQ(with_flags(flagged, "--style=none"), Settings{});
  EXPECT_EQ(with_flags(flagged, "--style='all: radius=1'").data.style.rules.size(), 3);
  for (const char* text : {R"([particles]
style = ["name in (C1', 'a;b:c'): as=sticks color=red", "water: opacity=0.5"])",
                           R"toml([[particles.style]]
select = "name in (C1', 'a;b:c')"
color = [1, 0, 0]
as = "sticks"
[[particles.style]]
select = "water"
opacity = 0.5)toml"}) {
    EXPECT_EQ(describe({scratch.write("a.toml", text)}).scene.settings.data, flagged.data);
  }
}

TEST_F(FigureStyle, ALegendListsWhatIsShownInNaturalOrder) {
  EXPECT_EQ(
      swatches_of(styled("--color-by=chain --select='not water' --style='ligand: color=red'")),
      (Words{"A", "B", "ligand"}));
  EXPECT_EQ(swatches_of(styled("--color-bar --style='residue == EOH: color=red'")),
            (Words{"C", "O", "EOH"}));
  write_frames({{"A10", "A2", "B", "A1"}});
  EXPECT_EQ(swatches_of(styled("--color-by=v --hide=B")), (Words{"A1", "A2", "A10"}));
}

TEST_F(FigureStyle, WholeNumbersGetSwatchesThatLastThroughAMovie) {
  write_frames({{"1", "1", "1"}, {"1", "5", "0"}, {"1", "2", "2"}});
  Sequence sequence({path}, parse_flag_line("--color-by=v --select='v != 2'"));
  const Scene first = sequence.begin({0, 2});
  Settings later = first.settings;
  later.data.frame = 1;
  const Scene second = sequence.frame(later);
  EXPECT_EQ(swatches_of(first), (Words{"0", "1", "5"}));
  EXPECT_EQ(swatches_of(second), swatches_of(first));
  EXPECT_EQ(widen(second.surfaces[1].color), widen(first.legend->swatches[2].color));
  EXPECT_TRUE(styled("--color-by=v --color-map=plasma").legend->scale);
  EXPECT_TRUE(styled("--color-by=v --color-range=0,5").legend->scale);
  EXPECT_EQ(swatches_of(styled("--color-by='x > 1'")), (Words{"false", "true"}));

  write_frames({{"0", "0"}, {"0.5", "2"}});
  EXPECT_TRUE(Sequence({path}, parse_flag_line("--color-by=v")).begin({0, 1}).legend->scale);
}

TEST_F(FigureStyle, ADivergingMapIsCentredOnZero) {
  EXPECT_EQ(styled("--color-by='y - 8' --color-map=coolwarm").legend->scale->range(),
            (Range{-8, 8}));
  EXPECT_EQ(styled("--color-by='y - 8'").legend->scale->range(), (Range{-8, 2}));
}

TEST_F(FigureStyle, AColumnWithAnOddNameIsNoExpression) {
  path = scratch.write("a.csv", "x,y,z,r,x-y,heat [J/kg] :)\n0,0,0,1,7.5,1.5\n2,0,0,1,9,2\n");
  EXPECT_EQ(styled("--color-by=x-y").legend->scale->range(), (Range{7.5, 9}));
  EXPECT_EQ(styled("--color-by='heat [J/kg] :)'").legend->scale->range(), (Range{1.5, 2}));
  EXPECT_TRUE(refuses([&] { styled("--color-by='heet [J/kg] :)'"); }, "did you mean"));
}

TEST_F(FigureStyle, MetalsAndIonsHaveTheirOwnSizes) {
  const auto first_radius = [&](const std::string& a, const std::string& b) {
    path = scratch.write("a.xyz", fmt::format("2\n\n{} 0 0 0\n{} 3 0 0\n", a, b));
    return styled("").spheres[0].radius;
  };
  EXPECT_EQ(first_radius("Zr", "Cu"), 1.6f);
  EXPECT_EQ(first_radius("Na", "K"), 1.86f);
  EXPECT_EQ(first_radius("Na", "Cl"), 1.02f);
}

TEST_F(FigureStyle, APrimitiveTellsItsParticle) {
  DataFile file({{path}, {}, ""}, true);
  file.restyle(with_flags({}, "--select='chain == B' --style='protein: as=trace'").data);
  Scene scene;
  scene.add_sphere({}, {});
  file.add_to(scene);
  const ParticleFacts facts = file.describe_sphere(2).value();
  EXPECT_EQ(facts.index, 8);
  const std::map<std::string, std::string> columns(facts.columns.begin(), facts.columns.end());
  EXPECT_EQ(columns.at("name") + columns.at("residue") + columns.at("bfactor") + columns.at("x"),
            "C2EOH21.5");
  EXPECT_EQ(file.describe_capsule(scene.capsules.size() - 1).value().index, 6);
  EXPECT_FALSE(file.describe_sphere(0));
  EXPECT_FALSE(file.describe_sphere(scene.spheres.size()));
}

TEST_F(FigureStyle, ColoursAreNamesHexOrNumbersEverywhere) {
  for (const char* text : {"SlateGrey", "#708090"}) {
    const Settings settings =
        with_flags({}, fmt::format("--background={0} --param=a={0} --colors=C={0}", text));
    EXPECT_EQ(widen(settings.render.background.color), color(0x708090));
    EXPECT_EQ(std::get<Vec3d>(settings.render.parameters.at("a")), color(0x708090));
    EXPECT_EQ(settings.data.style.colors.at("C"), 0x708090);
  }
  EXPECT_EQ(with_flags({}, "--colors=C=0.5,0,1").data.style.colors.at("C"), 0xbc00ff);
  EXPECT_EQ(std::get<double>(with_flags({}, "--param=a=100000").render.parameters.at("a")), 1e5);
}

TEST_F(FigureStyle, ASceneFileKeepsCapsulesAndOpacity) {
  path = scratch.write("a.toml", R"([materials.veil]
opacity = 0.25
color = "teal"
[[capsules]]
  start = [0, 0, 0]
  end = [1, 2, 3]
  radius = 0.5
  material = "veil"
)");
  write_toml(scratch.path("b.toml"), describe({path}).scene);
  const Scene scene = describe({scratch.path("b.toml")}).scene;
  ASSERT_EQ(scene.capsules.size(), 1);
  EXPECT_EQ(widen(scene.capsules[0].end), (Vec3d{1, 2, 3}));
  EXPECT_EQ(widen(scene.capsule_surfaces[0].color), color(0x008080));
  EXPECT_EQ(scene.materials[scene.capsule_surfaces[0].material].opacity, 0.25);
  EXPECT_EQ(scene.notes, Words{});
}

}  // namespace
}  // namespace spherelab::test
