#include <cmath>

#include "scenes/particles/elements.h"
#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

class Pdb : public ReaderTest {
 protected:
  Pdb() : ReaderTest("a.pdb") {}

  /// `identity` is columns 13 to 27: name, alternate location, residue, chain and number.
  static std::string atom(std::string_view identity, double x = 0, std::string_view rest = "") {
    return fmt::format("ATOM      1 {:<15}   {:8.3f}   2.000   3.000{}\n", identity, x, rest);
  }
};

TEST_F(Pdb, ReadsAtomsAndTheirColumns) {
  const std::string text =
      "HEADER    TEST\n"
      "ATOM      1  CA  ALA A   1    -100.125-200.250-300.500  0.50 12.25           C  \n"
      "ANISOU    1  CA  ALA A   1     2406   1892   1614    198    519   -328       C  \n"
      "TER\n"
      "HETATMA0000 FE   HEM B9999       1.000   2.000   3.000  1.00100.00          FE2+\n"
      "ATOM 100000  O   HOH BA000       4.000   5.000   6.000                       O\nEND\n";
  const Particles atoms = load(text, with_column("chain"));
  EXPECT_EQ(centers(atoms), (Numbers{-100.125, -200.25, -300.5, 1, 2, 3, 4, 5, 6}));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"C", "Fe", "O"}));
  EXPECT_EQ(atoms.topology.is_water, (std::vector<bool>{false, false, true}));
  EXPECT_EQ(each_of(atoms.properties.at(0).labels), (Texts{"A", "B", "B"}));
  EXPECT_EQ(notes(), "");
  const Values factors = load(text, with_column("bfactor")).properties.at(0).numbers;
  EXPECT_EQ(factors.at(1), 100);
  EXPECT_TRUE(std::isnan(factors.at(2)));
  EXPECT_TRUE(load(text, with_column("b-factor")).properties.empty());
}

TEST_F(Pdb, ANumberThatOutgrowsItsColumnsMovesTheRestAlong) {
  const auto line = [](std::string_view serial, std::string_view site, const Vec3d& at) {
    return fmt::format(
        "ATOM  {:>5} FE   HEM B{:>4}    {:8.3f}{:8.3f}{:8.3f}  0.50 12.25          FE\n", serial,
        site, at.x, at.y, at.z);
  };
  for (const Vec3d at :
       {Vec3d{1, -2, 3}, {20001.125, 21002.25, 43003.5}, {-1000.5, 2, -30000.25}, {1, 2, 10000}}) {
    for (const auto& [serial, site] :
         {std::pair("1", "1"), {"123456", "1"}, {"1", "12345"}, {"1234567", "12345"}}) {
      const std::string text = line(serial, site, at);
      const Particles atoms = load(text, with_column("bfactor"));
      EXPECT_EQ(widen(atoms.spheres.at(0).center), at) << text;
      EXPECT_EQ(atoms.properties.at(0).numbers, Values{12.25}) << text;
      EXPECT_EQ(atoms.topology.types.names, Texts{"Fe"}) << text;
      EXPECT_EQ(load(text, with_column("chain")).properties.at(0).labels.names, Texts{"B"}) << text;
      EXPECT_EQ(load(text, with_column("residue")).properties.at(0).labels.names, Texts{"HEM"})
          << text;
    }
  }
}

TEST_F(Pdb, OtherPrecisionsStayInTheirColumns) {
  const std::string head = "ATOM      1  CA  ALA A   1    ";
  EXPECT_EQ(centers(load(head + "100.1250200.2500300.5000  1.00\n")),
            (Numbers{100.125, 200.25, 300.5}));
  EXPECT_EQ(centers(load(head + "12345.2523456.5034567.75  1.00\n")),
            (Numbers{12345.25, 23456.5, 34567.75}));
  ReadOptions options;
  options.unit = LengthUnit::kBohr;
  EXPECT_TRUE(is_refused(atom(" C"), "--unit does not apply", options));
}

TEST_F(Pdb, TheModelsOfAnAssemblyAreOneFrame) {
  const std::string text =
      "MODEL 1\n" + atom(" C", 1) + "ENDMDL\nMODEL 2\n" + atom(" C", 2) + "ENDMDL\nEND\n";
  for (const char* name : {"a.pdb1", "a.PDB12.gz"}) {
    Trajectory assembly(scratch().write(name, text), {});
    EXPECT_EQ(assembly.count(), 1);
    EXPECT_EQ(centers(assembly.read(0).value()), (Numbers{1, 2, 3, 2, 2, 3}));
    EXPECT_TRUE(contains(notes_of(assembly), "--format pdb makes frames"));
    EXPECT_EQ(Trajectory(scratch().path(name), with_format("pdb")).count(), 2);
  }
}

TEST_F(Pdb, ABondTellsACarbonFromCalcium) {
  const auto types = [&](const char* name, double distance) {
    return each_of(
               load(atom(fmt::format("{} MOL", name)) + atom(" O1  MOL", distance)).topology.types)
        .at(0);
  };
  EXPECT_EQ(
      (Texts{types("Ca13", 1.43), types("Ca13", 2.35), types("Ho1 ", 0.96), types("Cl1 ", 1.45)}),
      (Texts{"C", "Ca", "H", "Cl"}));
  EXPECT_EQ(load(atom("Pt   SUR") + atom(" H   ADS", 1.5)).topology.types.names,
            (Texts{"Pt", "H"}));
  const auto model = [](double distance) {
    return atom("Ca1  MOL") + atom(" O1  MOL", distance) + "END\n";
  };
  EXPECT_EQ(open(model(1.4) + model(3)).read(1).value().topology.types.names.at(0), "C");
  EXPECT_EQ(open(model(3) + model(1.4)).read(1).value().topology.types.names.at(0), "Ca");
}

TEST_F(Pdb, NoNameIsAnElementThatLastsOnlySeconds) {
  const Particles atoms =
      load(atom(" DB1 ALA") + atom(" D   ALA") + atom("DG21 THR") + atom(" Sg  CYS") +
           atom(" FL1 LIG") + atom(" DY   DY") + atom(" DUM DUM"));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"D", "D", "D", "S", "F", "Dy", ""}));
}

TEST_F(Pdb, GuessesElementsFromNamesSetToTheLeft) {
  const Particles atoms = load(atom("CA   ALA") + atom("HG1  THR") + atom("NE   ARG") +
                               atom("CA   CA") + atom("OH2  TIP3"));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"C", "H", "N", "Ca", "O"}));
  EXPECT_TRUE(atoms.topology.is_water.at(4));
}

TEST_F(Pdb, GuessesElementsFromWhereANameStands) {
  const Particles atoms =
      load(atom(" NA  HEM") + atom("NA   LIG") + atom("1HG2 THR") + atom("HG21 THR") +
           atom("HG   SER") + atom("HG    HG") + atom("SE   MSE"));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"N", "Na", "H", "H", "H", "Hg", "Se"}));
  const Particles oxide = load(atom("CO   MOL") + atom("NI   MOL") + atom(" O   MOL"));
  EXPECT_EQ(each_of(oxide.topology.types), (Texts{"Co", "Ni", "O"}));
}

TEST_F(Pdb, WhereANameStandsSaysNothingIfAllAreIndented) {
  const Particles atoms = load(atom(" NA  HEM") + atom(" FE  HEM") + atom(" CL1 LIG") +
                               atom(" Na  LIG") + atom(" CA  ALA") + atom("1HB  ALA"));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"N", "Fe", "Cl", "Na", "C", "H"}));
}

TEST_F(Pdb, AddedWaterDoesNotChangeNamesSetToTheLeft) {
  const Particles atoms =
      load(atom("CA   ARG") + atom("NE   ARG") + atom("CZ   ARG") + atom(" O   HOH"));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"C", "N", "C", "O"}));
}

TEST_F(Pdb, BeadsStayBeadsWhateverElementsTheyWereGiven) {
  const auto with = [](std::string_view identity, std::string_view element) {
    return atom(identity, 0, fmt::format("{:>24}", element));
  };
  EXPECT_EQ(load(with(" BB  ALA", "B") + with(" SC1 ALA", "Sc")).topology.types.names,
            (Texts{"BB", "SC1"}));
  EXPECT_EQ(load(with(" NC3 LIG", "N") + with(" C1  LIG", "C") + with(" C2  LIG", "C") +
                 with(" O1  LIG", "O"))
                .topology.types.names,
            (Texts{"N", "C", "O"}));
}

TEST_F(Pdb, AWordThatOnlyBeginsLikeARecordIsNone) {
  EXPECT_EQ(open(atom(" C") + "atom_pair_constraint 0.5\nmodel_score 3\n" + atom(" C")).count(), 1);
}

TEST_F(Pdb, AnUnreadableCellGetsANote) {
  EXPECT_FALSE(load("CRYST1 10 20 30 90 90 90\n" + atom(" C")).cell);
  EXPECT_TRUE(contains(notes(), "left out the cell"));
}

TEST_F(Pdb, AtomsOfOneNameInOneLocationAreAllKept) {
  const Particles atoms = load(atom(" C  ALIG A   1", 1) + atom(" C  ALIG A   1", 2) +
                               atom(" C  BLIG A   1", 3) + atom(" C  BLIG A   1", 4));
  EXPECT_EQ(centers(atoms), (Numbers{1, 2, 3, 2, 2, 3}));
}

TEST_F(Pdb, AnOldEntrysLineNumberIsNoElement) {
  EXPECT_EQ(load(atom(" CA  MET", 0, "  1.00 20.00      1ABC 123")).topology.types.names,
            Texts{"C"});
}

TEST_F(Pdb, KeepsTheFirstOfAlternateLocations) {
  const Particles atoms =
      load(atom(" N   SER A   1", 1) + atom(" CA ASER A   1", 2) + atom(" CA BSER A   1", 3) +
           atom(" CG CPRO A   1", 4) + atom(" CA BALA A   2", 5) + atom(" CB BALA A   2", 6) +
           atom(" CA CALA A   2", 7));
  EXPECT_EQ(centers(atoms), (Numbers{1, 2, 3, 2, 2, 3, 5, 2, 3, 6, 2, 3}));
  EXPECT_TRUE(contains(notes(), "alternate locations"));
}

TEST_F(Pdb, ABrokenAlternateLocationIsAnErrorThoughItIsNotKept) {
  const std::string broken = atom(" CA BSER A   1", 3).replace(30, 8, "   1e+99");
  EXPECT_TRUE(is_refused(atom(" CA ASER A   1", 2) + broken, ":2: x must be"));
}

TEST_F(Pdb, FindsFramesHoweverTheyAreParted) {
  const std::string one = atom(" C", 1), two = atom(" C", 2);
  for (const char* layout : {"MODEL 1\n{}ENDMDL\nMODEL 2\n{}ENDMDL\nMASTER\nEND\n", "{}END\n{}END",
                             "{}END\n{}", "MODEL 1\n{}MODEL 2\n{}END\n",
                             "MODEL 1\nROOT\nENDROOT\n{}ENDMDL\nEND\nMODEL 2\n{}ENDMDL\n"}) {
    Trajectory frames = open(fmt::format(fmt::runtime(layout), one, two));
    EXPECT_EQ(frames.count(), 2) << layout;
    EXPECT_EQ(centers(frames.read(1).value()), (Numbers{2, 2, 3})) << layout;
  }
}

TEST_F(Pdb, TheFirstCellHoldsForEveryModel) {
  const std::string models = "CRYST1   10.000   20.000   30.000  90.00  90.00 120.00 P 1\nMODEL\n" +
                             atom(" C") + "ENDMDL\nMODEL\n" + atom(" C") + "ENDMDL\n";
  Trajectory frames({scratch().write("1.pdb", models), scratch().write("2.pdb", atom(" C"))}, {});
  EXPECT_FALSE(frames.read(2).value().cell);
  const Cell cell = frames.read(1).value().cell.value();
  EXPECT_NEAR(cell.edges[1].x, -10, 1e-13);
  EXPECT_NEAR(cell.edges[1].y, 10 * std::sqrt(3.0), 1e-13);
  EXPECT_EQ(cell.edges[2], (Vec3d{0, 0, 30}));
  EXPECT_FALSE(load("CRYST1    1.000    1.000    1.000  90.00  90.00  90.00\n" + atom(" C")).cell);
}

TEST_F(Pdb, NamesTheFileTheLineAndTheCause) {
  EXPECT_TRUE(is_refused("REMARK\nATOM 1 CA ALA A 1 1.0 2.0 3.0\n",
                         "a.pdb:2: the line ends before x does"));
  EXPECT_TRUE(is_refused("ATOM      1  CA  ALA A   1    ********   2.000   3.000\n",
                         R"(a.pdb:1: x must be a number, not "********")"));
  EXPECT_TRUE(
      is_refused(atom(" C") + " " + atom(" C"), "a.pdb:2: a record must begin in the first"));
  EXPECT_TRUE(is_refused("HEADER    NOTHING\nEND\n", "a.pdb has no particles"));
}

TEST(Elements, AreKnownInAnyLetterCase) {
  EXPECT_EQ(element_symbol("fE"), "Fe");
  EXPECT_EQ(element_with_number(118), "Og");
  for (const char* word : {"", "X", "A", "C1", "1H", " C", "Fee", "\xff"}) {
    EXPECT_FALSE(element_symbol(word)) << word;
  }
  EXPECT_FLOAT_EQ(van_der_waals_radius("C"), 1.7f);
  EXPECT_FLOAT_EQ(van_der_waals_radius(""), 1);
}

}  // namespace
}  // namespace spherelab::test
