#include <fmt/format.h>

#include "scenes/load/sequence.h"
#include "scenes/particles/copies.h"
#include "tests/scenes/reading.h"
#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

class Arranged : public testing::Test {
 protected:
  Scene read(const std::string& name, const std::string& text, const std::string& flags) const {
    return Sequence({scratch.write(name, text)}, parse_flag_line(flags)).still();
  }
  /// In a cell of 10 Å, whose b leans by 2 along x.
  Scene atoms(const std::string& rows, const std::string& flags) const {
    return read("a.xyz",
                fmt::format("{}\nLattice=\"10 0 0 2 10 0 0 0 10\"\n{}",
                            std::ranges::count(rows, '\n'), rows),
                flags);
  }
  static std::vector<float> along(const Scene& scene, int axis) {
    std::vector<float> places;
    for (const Sphere& sphere : scene.spheres)
      places.push_back(std::round(sphere.center[axis] * 100) / 100);
    return places;
  }
  static std::string notes_of(const Scene& scene) {
    return fmt::to_string(fmt::join(scene.notes, "\n"));
  }

  Scratch scratch;
};

using Places = std::vector<float>;

/// The wall at y = 10 cuts off one of its hydrogens.
constexpr const char* kCutWater = "O 7 9.5 5\nH 5 0.5 5\nH 8 9.25 5\n";

TEST_F(Arranged, WrappingFollowsASlantedCell) {
  const Scene scene = atoms("Ar 13 12 -1\nAr 5 5 5\n", "--wrap");
  EXPECT_EQ(along(scene, 0), (Places{1, 5}));
  EXPECT_EQ(along(scene, 1), (Places{2, 5}));
  EXPECT_EQ(along(scene, 2), (Places{9, 5}));
}

TEST_F(Arranged, AMoleculeIsMendedWhereMostOfItIs) {
  EXPECT_EQ(atoms(kCutWater, "--bonds").bond_count, 1);
  const Scene scene = atoms(kCutWater, "--whole --bonds");
  EXPECT_EQ(along(scene, 0), (Places{7, 7, 8}));
  EXPECT_EQ(along(scene, 1), (Places{9.5, 10.5, 9.25}));
  EXPECT_EQ(scene.bond_count, 2);
  EXPECT_EQ(along(atoms("H 5 0.5 5\nO 7 9.5 5\nH 8 9.25 5\n", "--whole"), 1),
            (Places{10.5, 9.5, 9.25}));
}

TEST_F(Arranged, AWholeMoleculeIsWrappedAsOne) {
  const std::string far = "O 5 5 29.5\nH 5 5 30.5\nH 6 5 29.25\n";
  EXPECT_EQ(along(atoms(far, "--whole"), 2), (Places{29.5, 30.5, 29.25}));
  EXPECT_EQ(along(atoms(far, "--whole --wrap"), 2), (Places{9.5, 10.5, 9.25}));
  EXPECT_EQ(along(atoms(far, "--wrap"), 2), (Places{9.5, 0.5, 9.25}));
}

TEST_F(Arranged, AChainLongerThanTheCellComesOutStraight) {
  // Out of order, as a parallel run writes it.
  std::string dump =
      "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n25\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 10\n0 "
      "10\nITEM: ATOMS id mol type x y z\n";
  for (int i = 0; i < 25; ++i)
    dump += fmt::format("{} 1 1 {} 1 1\n", i * 7 % 25 + 1, i * 7 % 25 % 10);
  const Places xs = along(read("a.dump", dump, "--whole"), 0);
  for (std::size_t i = 0; i < 25; ++i) EXPECT_EQ(xs[i] - xs[0], i * 7 % 25);
}

TEST_F(Arranged, ACrystalHasNoWholeFormAndStays) {
  std::string rows;
  for (int i = 0; i < 8; ++i) rows += fmt::format("C 5 5 {}\n", 1.25 * i);
  const Scene scene = atoms(rows, "--whole");
  EXPECT_EQ(along(scene, 2), along(atoms(rows, ""), 2));
  EXPECT_TRUE(contains(notes_of(scene), "runs right through the cell"));
}

TEST_F(Arranged, CenteringFindsWhatLiesAcrossAWall) {
  const Scene scene = atoms("Ar 6 5 1\nAr 6 5 8\nNe 6 5 5\n", "--center='type == Ar'");
  EXPECT_EQ(along(scene, 2), (Places{6.5, 3.5, 0.5}));
  EXPECT_EQ(along(scene, 0), (Places{6, 6, 6}));
  EXPECT_TRUE(contains(notes_of(atoms(kCutWater, "--center='z > 99'")), "matches no particle"));
}

TEST_F(Arranged, CopiesFillALargerCellAndCanBeToldApart) {
  const Scene scene = atoms("Ar 1 1 1\n", "--replicate=2,2,1 --cell --select='copy > 1'");
  EXPECT_EQ(along(scene, 0), (Places{11, 3, 13}));
  EXPECT_EQ(along(scene, 1), (Places{1, 11, 11}));
  EXPECT_EQ(widen(scene.capsules.at(0).end), (Vec3d{20, 0, 0}));
  EXPECT_EQ(atoms(kCutWater, "--replicate=1,3,1 --bonds").bond_count, 5);
  EXPECT_EQ(atoms(kCutWater, "--replicate=2").spheres.size(), 24);
}

TEST(Replicated, AListedBondThroughAWallJoinsTheNextCopy) {
  Particles pair;
  pair.spheres = {{{9.5f, 1, 1}, 0}, {{0.5f, 1, 1}, 0}};
  pair.cell = {{}, {{{10, 0, 0}, {0, 10, 0}, {0, 0, 10}}}};
  pair.topology.bonds = {{0, 1}};
  EXPECT_EQ(replicated(pair, {3, 1, 1}).topology.bonds,
            (std::vector<Bond>{{0, 3}, {2, 5}, {4, 1}}));
}

TEST_F(Arranged, WhatCannotBeDoneIsSaid) {
  const std::string bare = "1\n\nAr 0 0 0\n";
  EXPECT_TRUE(refuses([&] { read("a.xyz", bare, "--replicate=2,1,1"); }, "needs a cell"));
  EXPECT_TRUE(refuses([&] { read("a.xyz", bare, "--assembly=1"); }, "REMARK 350"));
  EXPECT_TRUE(contains(notes_of(read("a.xyz", bare, "--wrap")), "there is no cell"));
  EXPECT_TRUE(contains(notes_of(atoms("Ar 1 1 1\n", "--whole")), "finds no bonds"));
  EXPECT_TRUE(refuses([&] { atoms(kCutWater, "--replicate=1000"); }, "a scene holds at most"));
  for (const char* counts : {"0,1,1", "1.5,1,1", "2,2", "-1"})
    EXPECT_TRUE(refuses([&] { parse_flags({{"replicate", counts}}); }, "--replicate")) << counts;
}

constexpr const char* kDimerPdb = R"(REMARK 350 BIOMOLECULE: 1
REMARK 350 APPLY THE FOLLOWING TO CHAINS: A
REMARK 350   BIOMT1   1  1.000000  0.000000  0.000000        0.00000
REMARK 350   BIOMT2   1  0.000000  1.000000  0.000000        0.00000
REMARK 350   BIOMT3   1  0.000000  0.000000  1.000000        0.00000
REMARK 350   BIOMT1   2  0.000000 -1.000000  0.000000       30.00000
REMARK 350   BIOMT2   2  1.000000  0.000000  0.000000        0.00000
REMARK 350   BIOMT3   2  0.000000  0.000000  1.000000        0.00000
MODEL        1
ATOM      1  CA  GLY A   1       1.000   2.000   3.000  1.00  0.00           C
ATOM      2  CA  GLY B   1       9.000   9.000   9.000  1.00  0.00           C
ENDMDL
MODEL        2
ATOM      1  CA  GLY A   1       1.000   4.000   3.000  1.00  0.00           C
ATOM      2  CA  GLY B   1       9.000   9.000   9.000  1.00  0.00           C
ENDMDL
)";

TEST_F(Arranged, AnAssemblyCopiesItsChainsInEveryModel) {
  EXPECT_TRUE(
      contains(notes_of(read("a.pdb", kDimerPdb, "")), "2 copies of what is shown; --assembly 1"));
  const Scene scene = read("a.pdb", kDimerPdb, "--assembly=1");
  EXPECT_EQ(along(scene, 0), (Places{1, 28}));
  EXPECT_EQ(along(scene, 1), (Places{2, 1}));
  EXPECT_EQ(notes_of(scene), "");
  EXPECT_EQ(along(read("a.pdb", kDimerPdb, "--assembly=1 --frame=-1"), 0), (Places{1, 26}));
  EXPECT_TRUE(refuses([&] { read("a.pdb", kDimerPdb, "--assembly=7"); }, "assembly \"7\""));
  EXPECT_TRUE(refuses([&] { read("a.pdb", kDimerPdb, "--frame=-3"); }, "no frame -3"));
  EXPECT_TRUE(refuses([&] { read("a.pdb", kDimerPdb, "--assembly=1 --replicate=2"); },
                      "cannot go with --assembly"));
}

TEST_F(Arranged, AnAssemblysMatricesMayLeaveTheirColumns) {
  std::string text = kDimerPdb;
  text.replace(text.find("REMARK 350   BIOMT1   2"), std::string::npos,
               "REMARK 350   BIOMT1  1000 -0.000000 -1.000000  0.000000     -130.25000\n"
               "REMARK 350   BIOMT2  1000 -1.000000  0.000000  0.000000        0.00000\n"
               "REMARK 350 BIOMT3 1000 0 0 -1 0\n"
               "ATOM      1  CA  GLY A   1       1.000   2.000   3.000  1.00  0.00           C\n");
  const Scene scene = read("a.pdb", text, "--assembly=1");
  EXPECT_EQ(along(scene, 0), (Places{1, -132.25}));
  EXPECT_EQ(along(scene, 1), (Places{2, -1}));
  EXPECT_EQ(along(scene, 2), (Places{3, -3}));
}

std::string cif_with(std::string_view expression) {
  std::string text = fmt::format(
      "data_a\n_pdbx_struct_assembly_gen.assembly_id 1\n_pdbx_struct_assembly_gen.oper_expression "
      "'{}'\n_pdbx_struct_assembly_gen.asym_id_list C\nloop_\n_pdbx_struct_oper_list.id\n",
      expression);
  for (int row = 1; row <= 3; ++row) {
    for (int column = 1; column <= 3; ++column)
      text += fmt::format("_pdbx_struct_oper_list.matrix[{}][{}]\n", row, column);
    text += fmt::format("_pdbx_struct_oper_list.vector[{}]\n", row);
  }
  text +=
      "1 1 0 0 0 0 1 0 0 0 0 1 0\n2 0 -1 0 0 1 0 0 0 0 0 1 0\nX0 1 0 0 10 0 1 0 0 0 0 1 0\nloop_\n";
  for (const char* tag :
       {"type_symbol", "label_asym_id", "auth_asym_id", "Cartn_x", "Cartn_y", "Cartn_z"})
    text += fmt::format("_atom_site.{}\n", tag);
  return text + "C C A 1 2 3\nO D A 5 5 5\n";
}

TEST_F(Arranged, ListsOfOperationsMultiplyFromTheRight) {
  EXPECT_EQ(along(read("a.cif", cif_with("1,X0"), "--assembly=1"), 0), (Places{1, 11}));
  const Scene scene = read("a.cif", cif_with("(1-2)(1,X0)"), "--assembly=1");
  EXPECT_EQ(along(scene, 0), (Places{1, 11, -2, -2}));
  EXPECT_EQ(along(scene, 1), (Places{2, 2, 1, 11}));
  EXPECT_TRUE(
      contains(notes_of(read("a.cif", cif_with("1-2000000000"), "")), "no operation \"3\""));
}

TEST_F(Arranged, ACrystalsCellLiesAsItsScaleRecordsSay) {
  const auto copy_with = [&](const std::string& scale) {
    const Scene scene =
        read("a.pdb",
             "CRYST1   10.000   20.000   40.000  90.00  90.00  90.00 P 1           1\n" + scale +
                 "ATOM      1  CA  GLY A   1       0.000   0.000   0.000  1.00  0.00           C\n",
             "--replicate=2,1,1 --cell");
    return std::pair(widen(scene.spheres.at(1).center), widen(scene.capsules.at(0).start));
  };
  const std::string rest =
      "SCALE2     -0.050000  0.000000  0.000000        0.50000\nSCALE3      0.000000  0.000000  "
      "0.025000        0.00000\n";
  EXPECT_EQ(copy_with("SCALE1      0.000000  0.100000  0.000000        0.00000\n" + rest),
            std::pair(Vec3d{0, 10, 0}, Vec3d{10, 0, 0}));
  // That of another cell, as a program leaves it that changes only CRYST1.
  EXPECT_EQ(copy_with("SCALE1      0.000000  0.200000  0.000000        0.00000\n" + rest),
            std::pair(Vec3d{10, 0, 0}, Vec3d{}));
}

TEST_F(Arranged, ATopologyBesideItsTrajectoryIsAmongTheSettings) {
  require_chemfiles();
  if (IsSkipped() || HasFatalFailure()) return;
  const std::string data = scratch.write("a.data",
                                         "title\n\n1 atoms\n1 atom types\n\n0 9 xlo xhi\n0 9 ylo "
                                         "yhi\n0 9 zlo zhi\n\nAtoms # atomic\n\n1 1 1 1 1\n");
  const std::string moved = scratch.write("b.xyz", "1\n\n1 2 3 4\n");

  for (const std::string& flags : {std::string(), "--topology=" + data}) {
    Sequence sequence({data, moved}, parse_flag_line(flags));
    EXPECT_EQ(sequence.name(), moved);
    EXPECT_EQ(sequence.count(), 1);
    EXPECT_FALSE(sequence.is_series());
    EXPECT_EQ(sequence.still().settings.data.reading.topology, data);
  }
}

}  // namespace
}  // namespace spherelab::test
