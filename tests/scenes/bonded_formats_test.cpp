// The text formats that chemfiles decodes.

#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

class BondedFile : public ReaderTest {
 protected:
  BondedFile() : ReaderTest("input") {}
  void SetUp() override { require_chemfiles(); }

  static std::string changed(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
  }
};

constexpr const char* kSdfWater = R"(
  drawn

  3  2  0  0  0  0  0  0  0  0999 V2000
    0.0000    0.0000    0.5000 O   0  0
    0.7500    0.0000    0.0000 H
   -0.7500    0.0000    0.0000 H   0  0
  2  1  1  0
  1  3  1  0
M  END
> <note>
wet

$$$$
)";

TEST_F(BondedFile, SdfHasAFrameForEachMolecule) {
  const std::string second = changed(kSdfWater, "0.5000 O", "1.5000 S");
  Trajectory frames = open(kSdfWater + second + "\n\n", wanting({}));
  const Particles sulfane = frames.read(1).value();
  EXPECT_EQ(centers(sulfane), (Numbers{0, 0, 1.5, 0.75, 0, 0, -0.75, 0, 0}));
  EXPECT_EQ(each_of(sulfane.topology.types), (Texts{"S", "H", "H"}));
  EXPECT_TRUE(sulfane.topology.types_are_elements);
  EXPECT_EQ(sulfane.topology.bonds, (BondPairs{{0, 1}, {0, 2}}));
  EXPECT_EQ(sulfane.topology.bond_list, BondList::kAll);
  EXPECT_EQ(frames.count(), 2);
  EXPECT_EQ(notes_of(frames), "");

  Trajectory cut = open(kSdfWater + second.substr(0, 100));
  EXPECT_EQ(cut.count(), 1);
  EXPECT_TRUE(contains(notes_of(cut), "half-written"));
}

TEST_F(BondedFile, SdfThatIsBrokenOrTooNewIsRefused) {
  EXPECT_TRUE(
      is_refused(changed(kSdfWater, "V2000", "V3000"), "input:4: the molecule is in V3000"));
  EXPECT_TRUE(is_refused(changed(kSdfWater, "  1  3  1", "  1  9  1"), "input:1: chemfiles says"));
}

constexpr const char* kMol2 = R"(# A comment.
@<TRIPOS>MOLECULE
part
3	2
SMALL
USER_CHARGES

@<TRIPOS>ATOM
 10 CA	1.0 2.0 3.0 ca 7 GLY7 -0.25
 20 CL1 2.0 2.0 3.0 Cl 7 GLY7

 30 O 4.0 2.0 3.0 O.3 8 HOH8 0.5
@<TRIPOS>BOND
1 20 10 1
2 30 20 ar
)";

TEST_F(BondedFile, Mol2TakesAnyNumbersAndAForceFieldsTypes) {
  const Particles atoms = load(kMol2, wanting({"residue", "resid", "charge", "atom_type"}));
  EXPECT_EQ(centers(atoms), (Numbers{1, 2, 3, 2, 2, 3, 4, 2, 3}));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"C", "Cl", "O"}));
  EXPECT_EQ(atoms.topology.bonds, (BondPairs{{0, 1}, {1, 2}}));
  EXPECT_EQ(atoms.topology.is_water, (std::vector{false, false, true}));
  EXPECT_EQ(words_in(atoms, "residue"), (Texts{"GLY", "GLY", "HOH"}));
  EXPECT_EQ(words_in(atoms, "atom_type"), (Texts{"ca", "Cl", "O.3"}));
  EXPECT_EQ(numbers_of(atoms, "resid"), (Values{7, 7, 8}));
  EXPECT_EQ(numbers_of(atoms, "charge"), (Values{-0.25, 0, 0.5}));
  const std::string ion = "@<TRIPOS>MOLECULE\nion\n1\n@<TRIPOS>ATOM\n1 Li 0 0 9 Li\n";
  EXPECT_EQ(centers(open(kMol2 + ion).read(1).value()), (Numbers{0, 0, 9}));
}

TEST_F(BondedFile, Mol2NamesTheBrokenLine) {
  EXPECT_TRUE(is_refused(changed(kMol2, "4.0", "four"), "input:12: x"));
  EXPECT_TRUE(is_refused(changed(kMol2, "2 30", "2 40"), "input:15: the bond's atom 40"));
  EXPECT_TRUE(is_refused(changed(kMol2, "3\t2", "2 2"), "has more than the 2 particles"));
  EXPECT_TRUE(is_refused(changed(kMol2, "2 30 20 ar\n", ""), "the file ends before a bond"));
}

constexpr const char* kLammpsData = R"(Any title

3 atoms
2 atom types
2 bonds
-1 3 xlo xhi
0	5 ylo yhi
2 8 zlo zhi
1 0 0.5 xy xz yz

Masses

1 15.9994 # OW
2 1.008

Pair Coeffs # lj/cut

1 0.1 3.1

Atoms # full/kk

9 4 2 0.4 2 0 0 0 0 1 # HW
5 4 1 -0.8 0 0 0 0 0 0
7 4 2 0.4 1 0 0 0 0 0

Velocities

7 2 0 0
9 3 0 0
5 1 0 0

Bonds

1 1 9 5
2 1 5 7
)";

TEST_F(BondedFile, LammpsDataIsInTheOrderOfItsIds) {
  const Particles atoms = load(kLammpsData, wanting({"vx", "id", "mol", "q", "mass"}));
  EXPECT_EQ(centers(atoms), (Numbers{0, 0, 0, 1, 0, 0, 2, 0, 0}));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"1", "2", "2"}));
  EXPECT_EQ(atoms.topology.bonds, (BondPairs{{0, 1}, {0, 2}}));
  EXPECT_EQ(numbers_of(atoms, "vx"), (Values{1, 2, 3}));
  EXPECT_EQ(numbers_of(atoms, "id"), (Values{5, 7, 9}));
  EXPECT_EQ(numbers_of(atoms, "mol"), (Values{4, 4, 4}));
  EXPECT_EQ(numbers_of(atoms, "q"), (Values{-0.8, 0.4, 0.4}));
  EXPECT_EQ(numbers_of(atoms, "mass"), (Values{15.9994, 1.008, 1.008}));
  EXPECT_EQ(atoms.cell.value().origin, (Vec3d{-1, 0, 2}));
  EXPECT_EQ(atoms.cell->edges, (std::array<Vec3d, 3>{{{4, 0, 0}, {1, 5, 0}, {0, 0.5, 6}}}));
  EXPECT_TRUE(contains(notes(), "--types 1=O,2=H\n"));
}

TEST_F(BondedFile, LammpsDataOfEveryUsualStyleNamedOrNot) {
  const std::string start = "t\n1 atoms\n2 atom types\nAtom Type Labels\n1 a\n2 b\nAtoms";
  for (const char* rest :
       {"\n1 2 7 8 9", "\n1 2 7 8 9 0 0 0", "\n1 2 -0.5 7 8 9", "\n1 5 2 7 8 9",
        "\n1 5 2 0.5 7 8 9 1 1 1", "\n1 2 0.5 2500 7 8 9", " # bond\n1 1 b 7 8 9",
        " # dipole\n1 2 0 7 8 9 0 0 1", " # bpm/sphere\n1 1 2 0.5 1 7 8 9"}) {
    const Particles atom = load(start + rest);
    EXPECT_EQ(centers(atom), (Numbers{7, 8, 9})) << rest;
    EXPECT_EQ(each_of(atom.topology.types), Texts{"2"}) << rest;
  }
  EXPECT_EQ(geometry(load(start + " # sphere\n1 1 3 1 7 8 9\n")), (Numbers{7, 8, 9, 1.5}));
  load(start + " # ellipsoid\n1 1 1 1 7 8 9\n\nEllipsoids\n\n1 1 2 3 1 0 0 0\n");
  EXPECT_TRUE(contains(notes(), "leaves out the particles' shapes (the section Ellipsoids)"));
}

TEST_F(BondedFile, LammpsDataThatIsBrokenIsRefused) {
  EXPECT_TRUE(is_refused(changed(kLammpsData, "3 atoms", "2000000000 atoms"),
                         "the header gives 2000000000 atoms, but the file has 3"));
  EXPECT_TRUE(is_refused(changed(kLammpsData, "2 1 5 7\n", ""), "2 bonds, but the file has 1"));
  EXPECT_TRUE(is_refused(changed(kLammpsData, "9 3 0 0", "99 3 0 0"), "Velocities has the id 99"));
  EXPECT_TRUE(is_refused(changed(kLammpsData, "-0.8", "minus"), "input:23: "));
}

constexpr const char* kPsf = R"(PSF

       1 !NTITLE
 REMARKS a water and an ion

       4 !NATOM
       1 WAT  5    TIP3 OH2  OT    -0.834000       15.9994           0
       2 WAT  5    TIP3 H1   HT     0.417000        1.0080           0
       3 WAT  5    TIP3 H2   HT     0.417000        1.0080           0
       4 ION  6    MET  X1   ZN     2.000000       65.3800           0

       3 !NBOND: bonds
       1       2       1       3       2       3

)";

TEST_F(BondedFile, PsfIsOnlyATopology) {
  EXPECT_TRUE(is_refused(kPsf, "input is a PSF file, which has no positions"));
  ReadOptions options = wanting({"segment", "resid", "name"});
  options.topology = scratch().write("a.psf", kPsf);
  const Particles atoms = load("x,y,z\n0,0,0\n1,0,0\n0,1,0\n5,5,5\n", options);
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"O", "H", "H", "Zn"}));
  EXPECT_EQ(atoms.topology.bonds, (BondPairs{{0, 1}, {0, 2}}));
  EXPECT_EQ(atoms.topology.is_water, (std::vector{true, true, true, false}));
  EXPECT_EQ(words_in(atoms, "segment"), (Texts{"WAT", "WAT", "WAT", "ION"}));
  EXPECT_EQ(words_in(atoms, "name"), (Texts{"OH2", "H1", "H2", "X1"}));
  EXPECT_EQ(numbers_of(atoms, "resid"), (Values{5, 5, 5, 6}));

  options.topology = scratch().write("site.psf", changed(kPsf, " 1.0080", " 0.0000"));
  EXPECT_EQ(each_of(load("x,y,z\n0,0,0\n1,0,0\n0,1,0\n5,5,5\n", options).topology.types),
            (Texts{"O", "", "H", "Zn"}));
  options.topology =
      scratch().write("free.psf", "PSF\n1 !NATOM\n1 A 1 LIPID C218 CTL2X 0 12.011\n");
  EXPECT_EQ(words_in(load("x,y,z\n0,0,0\n", options), "name"), Texts{"C218"});
  options.topology = scratch().write("b.psf", changed(kPsf, "       4 !NATOM", "99999999 !NATOM"));
  EXPECT_TRUE(is_refused("x,y,z\n0,0,0\n", "b.psf:11: the atoms end after 4 of 99999999", options));
}

}  // namespace
}  // namespace spherelab::test
