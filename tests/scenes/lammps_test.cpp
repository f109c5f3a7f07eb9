#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

class Lammps : public ReaderTest {
 protected:
  Lammps() : ReaderTest("dump.melt") {}

  static std::string dump(std::string_view columns, const Texts& rows,
                          std::string_view box = "pp pp pp\n0 10\n-4 4\n-15 40") {
    std::string text = fmt::format(
        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS {}\nITEM: ATOMS {}\n",
        rows.size(), box, columns);
    for (const std::string& row : rows) text += row + '\n';
    return text;
  }
};

TEST_F(Lammps, ScaledPositionsCountFromTheBoxOrigin) {
  const Particles atoms = load(dump("xs ys zs", {"0.5 0.25 0.4"}));
  EXPECT_EQ(centers(atoms), (Numbers{5, -2, 7}));
  EXPECT_EQ(atoms.cell.value().origin, (Vec3d{0, -4, -15}));
  EXPECT_TRUE(atoms.topology.types.indices.empty());
}

TEST_F(Lammps, TakesTheTiltOutOfTheBounds) {
  // From (1, 2, 3), with the edges (10, 0, 0), (2, 8, 0) and (-3, -1, 6).
  const Particles atoms =
      load(dump("xs ys zs", {"0 0 0", "0.5 0.5 1"}, "xy xz yz pp pp pp\n-2 13 2\n1 10 -3\n3 9 -1"));
  EXPECT_EQ(centers(atoms), (Numbers{1, 2, 3, 4, 5, 9}));
  EXPECT_EQ(atoms.cell.value().edges, (std::array<Vec3d, 3>{{{10, 0, 0}, {2, 8, 0}, {-3, -1, 6}}}));
}

TEST_F(Lammps, ReadsABoxOfThreeEdgesAndAnOrigin) {
  const Particles atoms =
      load(dump("xs ys zs", {"1 0.5 0.25"}, "abc origin pp pp pp\n2 2 0 1\n0 2 2 -1\n4 0 4 3"));
  EXPECT_EQ(centers(atoms), (Numbers{4, 2, 5}));
}

TEST_F(Lammps, PrefersPlainThenScaledThenUnwrappedPositions) {
  EXPECT_EQ(centers(load(dump("xu yu zu xs ys zs z y x", {"9 9 9 0 0 0 3 2 1"}))),
            (Numbers{1, 2, 3}));
  EXPECT_EQ(centers(load(dump("xu yu zu xs ys zs", {"9 9 9 0 0 0"}))), (Numbers{0, -4, -15}));
  EXPECT_EQ(centers(load(dump("xsu ysu zsu xu yu zu", {"2 2 2 9 9 9"}))), (Numbers{9, 9, 9}));
  EXPECT_EQ(centers(load(dump("xsu ysu zsu", {"2 2 2"}))), (Numbers{20, 12, 95}));
}

TEST_F(Lammps, EachAxisMayHaveAStyleOfItsOwn) {
  EXPECT_EQ(centers(load(dump("xu yu z", {"1 2 3"}))), (Numbers{1, 2, 3}));
  EXPECT_EQ(centers(load(dump("x y zs", {"1 2 0.4"}))), (Numbers{1, 2, 7}));
  EXPECT_EQ(centers(load(dump("xsu y zu", {"1.5 2 3"}))), (Numbers{15, 2, 3}));
  EXPECT_EQ(notes(), "");
  const char* tilted = "xy xz yz pp pp pp\n0 12 2\n0 10 0\n1 9 0";
  EXPECT_EQ(centers(load(dump("xs ys z", {"0.5 0.5 3"}, tilted))), (Numbers{6, 5, 3}));
  EXPECT_TRUE(is_refused(dump("xs y z", {"0 0 0"}, tilted), "only some positions are scaled"));
}

TEST_F(Lammps, CarbonForEveryTypeIsAPlaceholder) {
  const std::string mixed = dump("type element x y z", {"1 C 0 0 0", "2 C 1 0 0"});
  const std::string one = dump("type element x y z", {"2 C 0 0 0"});
  Trajectory frames = open(dump("type element x y z", {}) + mixed + one);
  EXPECT_EQ(frames.read(2).value().topology.types.names, Texts{"2"});
  EXPECT_EQ(each_of(frames.read(1).value().topology.types), (Texts{"1", "2"}));
  EXPECT_TRUE(contains(notes_of(frames), "--labels elements makes them carbon"));
  EXPECT_EQ(load(mixed, with_labels(LabelKind::kElements)).topology.types.names, Texts{"C"});
  EXPECT_EQ(load(dump("type element x y z", {"1 NULL 0 0 0", "2 NULL 1 0 0"})).topology.types.names,
            (Texts{"1", "2"}));
  EXPECT_EQ(load(one).topology.types.names, Texts{"C"});
  EXPECT_EQ(load(one, with_labels(LabelKind::kTypes)).topology.types.names, Texts{"2"});
  EXPECT_EQ(
      each_of(
          load(dump("type element x y z", {"1 C 0 0 0", "2 C 1 0 0", "3 H 2 0 0"})).topology.types),
      (Texts{"C", "C", "H"}));
}

TEST_F(Lammps, TypesThatComeAfterTheFirstFrameAreNotLostInSilence) {
  const auto frame = [](const Texts& rows) { return dump("type element x y z", rows); };
  const std::string carbon = frame({"1 C 0 0 0"});
  for (const std::string& later : {frame({"1 C 0 0 0", "2 C 1 0 0"}), frame({"2 C 0 0 0"})}) {
    Trajectory frames = open(carbon + later);
    EXPECT_EQ(frames.read(1).value().topology.types.names, Texts{"C"});
    EXPECT_TRUE(contains(notes_of(frames), "--labels types keeps them apart"));
    Trajectory typed = open(carbon + later, with_labels(LabelKind::kTypes));
    EXPECT_EQ(each_of(typed.read(1).value().topology.types).back(), "2");
  }

  Trajectory real = open(carbon + carbon + frame({"1 C 0 0 0", "2 H 1 0 0"}));
  EXPECT_EQ(each_of(real.read(1).value().topology.types), Texts{"C"});
  EXPECT_EQ(each_of(real.read(2).value().topology.types), (Texts{"C", "H"}));
  EXPECT_EQ(notes_of(real), "");

  Trajectory unnamed = open(frame({"1 NULL 0 0 0"}) + frame({"1 NULL 0 0 0", "2 NULL 1 0 0"}));
  EXPECT_EQ(each_of(unnamed.read(1).value().topology.types), (Texts{"1", "2"}));
}

TEST_F(Lammps, UnitsHoldPastAnEmptyFirstFrame) {
  Trajectory frames =
      open("ITEM: UNITS\nlj\n" + dump("element x y z", {}) + dump("element x y z", {"Ar 0 0 0"}));
  EXPECT_FALSE(frames.read(1).value().topology.types_are_elements);
}

TEST_F(Lammps, ARunThatWasCutAnywhereAndStartedAgainLosesOnlyThatFrame) {
  const auto frame = [](int z) {
    return dump("id x y z", {fmt::format("1 0 0 {}", z), "2 1.25 1.25 1.25"});
  };
  const std::string cut = frame(2);
  for (std::size_t length = 0; length < cut.size(); ++length) {
    const std::string text = frame(1) + cut.substr(0, length) + frame(3);
    EXPECT_EQ(open(text).count(), 2) << length;
    Trajectory frames = open(text);
    EXPECT_EQ(frames.read(0).value().spheres.at(0).center.z, 1) << length;
    EXPECT_EQ(centers(frames.read(1).value()), (Numbers{0, 0, 3, 1.25, 1.25, 1.25})) << length;
    EXPECT_EQ(notes_of(frames).find("started again") != std::string::npos, length > 0) << length;
  }
  const std::string ended = cut.substr(0, cut.rfind("1 0 0") + 3) + '\n';
  EXPECT_EQ(open(frame(1) + ended + frame(3)).read(1).value().spheres.at(0).center.z, 3);
}

TEST_F(Lammps, ADumpWithNoZIsFlat) {
  EXPECT_EQ(centers(load(dump("id x y", {"1 2 3"}))), (Numbers{2, 3, 0}));
  EXPECT_TRUE(contains(notes(), "no z"));
}

TEST_F(Lammps, TheElementWinsAndTypeOneIsNotHydrogen) {
  const Particles both = load(dump("type element x y z", {"1 Si 0 0 0"}));
  EXPECT_EQ(both.topology.types.names, Texts{"Si"});
  EXPECT_TRUE(both.topology.types_are_elements);
  const Particles typed = load(dump("type x y z", {"1 0 0 0", "8 0 0 0"}));
  EXPECT_EQ(typed.topology.types.names, (Texts{"1", "8"}));
  EXPECT_FALSE(typed.topology.types_are_elements);
}

TEST_F(Lammps, ElementsAreOnlyTypesInOtherUnitsThanAngstroms) {
  const std::string frame = dump("element x y z", {"Ar 0 0 0"});
  EXPECT_FALSE(load("ITEM: UNITS\nlj\nITEM: TIME\n0.5\n" + frame).topology.types_are_elements);
  EXPECT_TRUE(load("ITEM: UNITS\nmetal\n" + frame).topology.types_are_elements);
}

TEST_F(Lammps, ReadsSizesColoursAndAnyColumn) {
  const Particles grains =
      load(dump("x y z diameter ColorR ColorG ColorB c_s[1] c_s[2]", {"1 2 3 1e-4 0 1 0.5 6 7 "}),
           with_column("c_s[2]"));
  EXPECT_EQ(geometry(grains), (Numbers{1, 2, 3, 5e-5f}));
  EXPECT_EQ(widen(grains.surfaces.at(0).color), (Vec3d{0, 1, 0.5}));
  EXPECT_EQ(grains.properties.at(0).numbers, Values{7});
  EXPECT_EQ(grains.column_names.size(), 9);
}

TEST_F(Lammps, PointParticlesStayVisible) {
  EXPECT_FALSE(load(dump("x y z radius", {"0 0 0 0"})).has_radii);
  const Particles mixed = load(dump("x y z radius", {"0 0 0 0", "0 0 0 3", "0 0 0 2"}));
  EXPECT_EQ(mixed.spheres.at(0).radius, 2);
  EXPECT_TRUE(contains(notes(), "size 0"));
}

TEST_F(Lammps, AnOldDumpNeedsItsColumnsNamed) {
  const std::string text = dump("", {"1 2 0 0 0"});
  EXPECT_TRUE(is_refused(text, "dump.melt:9: the dump does not name its columns; use --columns"));
  EXPECT_EQ(centers(load(text, with_columns({"id", "type", "xs", "ys", "zs"}))),
            (Numbers{0, -4, -15}));
}

TEST_F(Lammps, NamesTheFileTheLineAndTheCause) {
  const std::string good = dump("x y z", {"0 0 0"});
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {dump("id vx vy vz", {"1 0 0 0"}), "dump.melt:9: the dump has no positions"},
           {dump("id x y z", {"1 0 0"}), "dump.melt:10: expected a particle with 4 columns"},
           {dump("x y z", {"0 -nan 0"}), "dump.melt:10: y must be a finite number"},
           {dump("x y z", {"0 0 0"}, "pp pp pp\n0 1\n0\n0 1"),
            "dump.melt:7: expected 2 numbers for the box"},
           {good + "1 1 1\n", "dump.melt:11: the frame has more than the 1 particles"},
           {good + "done\n", R"(dump.melt:11: expected ITEM:, not "done")"},
           {"ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS xs ys zs\n0 0 0\n",
            "dump.melt:3: the positions are scaled, but there is no box"},
           {"ITEM: ATOMS x y z\n0 0 0\n", "dump.melt:1: expected ITEM: NUMBER OF ATOMS"},
           {"ITEM: TIMESTEP\n0\nITEM: NUMBER OF ENTRIES\n1\n",
            "dump.melt:3: this dump holds bonds"}}) {
    EXPECT_TRUE(is_refused(text, message));
  }
}

}  // namespace
}  // namespace spherelab::test
