#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

class Gro : public ReaderTest {
 protected:
  Gro() : ReaderTest("a.gro") {}

  /// From pairs of a residue and a name.
  static std::string atoms_named(const std::vector<std::pair<const char*, const char*>>& atoms) {
    std::string text = fmt::format("title\n{}\n", atoms.size());
    for (const auto& [residue, name] : atoms) {
      text += fmt::format("    1{:<5}{:>5}    1   0.000   0.000   0.000\n", residue, name);
    }
    return text + "1 1 1\n";
  }
};

TEST_F(Gro, ConvertsToAngstroms) {
  const std::string text =
      "\n1\n    1SOL     OW    1   0.250  -1.500  12.000  0.5000 -0.2500  1.0000\n1 2 3 0 0 4 0 5 "
      "6\n";
  const Particles atoms = load(text, with_column("vy"));
  EXPECT_EQ(centers(atoms), (Numbers{2.5, -15, 120}));
  EXPECT_EQ(atoms.properties.at(0).numbers, Values{-2.5});
  EXPECT_EQ(atoms.column_names, (Texts{"residue", "resid", "name", "vx", "vy", "vz"}));
  EXPECT_EQ(atoms.cell.value().edges,
            (std::array<Vec3d, 3>{{{10, 0, 0}, {40, 20, 0}, {50, 60, 30}}}));
  EXPECT_EQ(load(text, with_column("Residue")).properties.at(0).labels.names, Texts{"SOL"});
}

TEST_F(Gro, TheDecimalPointsGiveTheWidth) {
  const Particles touching =
      load("7\n1\n99999TIP3P OH2A99999-100.2501234.500-999.750\n1234.500001234.500001234.50000\n");
  EXPECT_EQ(centers(touching), (Numbers{-1002.5, 12345, -9997.5}));
  EXPECT_EQ(touching.cell.value().edges[1].y, 12345);
  const Particles wide =
      load("t\n1\n    1SOL     OW    1  15.12500000   2.62500000  -0.00000001\n0 0 0\n");
  EXPECT_EQ(centers(wide), (Numbers{151.25, 26.25, -1e-7f}));
  EXPECT_FALSE(wide.cell);
}

TEST_F(Gro, GuessesElementsFromNamesAndResidues) {
  const Particles atoms = load(atoms_named({{"ALA", "CA"},
                                            {"THR", "HG1"},
                                            {"ARG", "NE"},
                                            {"LYS", "CD"},
                                            {"CA", "CA"},
                                            {"NA+", "NA+"},
                                            {"SOD", "SOD"},
                                            {"HEME", "FE"},
                                            {"LIG", "CL2"},
                                            {"SOL", "OW"},
                                            {"SOL", "MW"}}));
  EXPECT_EQ(each_of(atoms.topology.types),
            (Texts{"C", "H", "N", "C", "Ca", "Na", "Na", "Fe", "Cl", "O", ""}));
  EXPECT_TRUE(atoms.topology.types_are_elements);
  EXPECT_EQ(atoms.topology.is_water, (std::vector<bool>{false, false, false, false, false, false,
                                                        false, false, false, true, true}));
  EXPECT_TRUE(contains(notes(), "guessed elements"));
}

TEST_F(Gro, BeadsAreNotElements) {
  const std::string text = atoms_named({{"DPPC", "NC3"}, {"DPPC", "C1A"}, {"W", "W"}});
  const Particles beads = load(text);
  EXPECT_EQ(each_of(beads.topology.types), (Texts{"NC3", "C1A", "W"}));
  EXPECT_FALSE(beads.topology.types_are_elements);
  EXPECT_EQ(beads.topology.is_water, (std::vector<bool>{false, false, true}));
  EXPECT_TRUE(contains(notes(), "coarse-grained"));
  EXPECT_EQ(load(text, with_labels(LabelKind::kElements)).topology.types.names.at(0), "N");
  EXPECT_EQ(load(atoms_named({{"ALA", "CA"}}), with_labels(LabelKind::kTypes)).topology.types.names,
            Texts{"CA"});
}

TEST_F(Gro, NamesTheFileTheLineAndTheCause) {
  const std::string atom = "    1SOL     OW    1   0.250  -1.500  12.000\n";
  EXPECT_TRUE(is_refused("t\n1\n" + atom, "a.gro:3: the file ends before the box"));
  EXPECT_TRUE(is_refused("t\n1\n" + atom + atom + "1 1 1\n", "a.gro:4: expected the box"));
  EXPECT_TRUE(is_refused("t\n2\n" + atom + "1 1 1\n", "a.gro:4: the line ends before x does"));
  EXPECT_TRUE(is_refused("t\n1\n" + atom.substr(0, 42) + "\n1 1 1\n",
                         "a.gro:3: the line ends before z does"));
  EXPECT_TRUE(load("t\n1\n" + atom + "1 1 1\n", with_column("vx")).properties.empty());
  EXPECT_TRUE(is_refused("t\n1\n" + atom + "1 1 1\n", "--columns does not apply",
                         with_columns({"x", "y", "z"})));
}

TEST_F(Gro, MoreDecimalsThanColumnsAreAnError) {
  EXPECT_TRUE(is_refused("t\n1\n    1SOL     OW    1 a.b.c." + std::string(60, '1') + "\n1 1 1\n",
                         "x must be a number"));
}

TEST_F(Gro, NumbersMayOutgrowTheirColumns) {
  const auto row = [](const Vec3d& at) {
    return fmt::format("    1SOL     OW    1{:8.3f}{:8.3f}{:8.3f}  0.5000 -0.2500  0.1250\n", at.x,
                       at.y, at.z);
  };
  const std::array<Vec3d, 4> places{
      {{1, 2, 3}, {25000.5, 25000.25, 25000}, {1, -1000.5, 3}, {1, 20000, 30000}}};
  for (const Vec3d first : places) {
    for (const Vec3d second : places) {
      const std::string text =
          "t\n2\n" + row(first) + row(second) + "25000.0000026000.00000   7.00000\n";
      const Particles atoms = load(text, with_column("vy"));
      EXPECT_EQ(widen(atoms.spheres.at(0).center), first * 10) << text;
      EXPECT_EQ(widen(atoms.spheres.at(1).center), second * 10) << text;
      EXPECT_EQ(atoms.properties.at(0).numbers, (Values{-2.5, -2.5})) << text;
      EXPECT_EQ(atoms.cell.value().edges,
                (std::array<Vec3d, 3>{{{250000, 0, 0}, {0, 260000, 0}, {0, 0, 70}}}));
    }
  }
}

}  // namespace
}  // namespace spherelab::test
