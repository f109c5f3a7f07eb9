#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

class Xyz : public ReaderTest {
 protected:
  Xyz() : ReaderTest("a.xyz") {}

  /// The types of atoms with these labels.
  Texts types_of(const Texts& labels, const ReadOptions& options = {}) {
    std::string text = fmt::format("{}\n\n", labels.size());
    for (const std::string& label : labels) text += label + " 0 0 0\n";
    const Particles particles = load(text, options);
    Texts types = each_of(particles.topology.types);
    types.emplace_back(particles.topology.types_are_elements ? "(elements)" : "(types)");
    return types;
  }
};

TEST_F(Xyz, ReadsAPlainFile) {
  const Particles atoms = load("2\nsalt\nNA 1 2 3\ncl\t4.5\t5\t-6  # the anion\n");
  EXPECT_EQ(geometry(atoms), (Numbers{1, 2, 3, 0, 4.5, 5, -6, 0}));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"Na", "Cl"}));
  EXPECT_TRUE(atoms.topology.types_are_elements);
  EXPECT_FALSE(atoms.has_radii || atoms.cell || !atoms.surfaces.empty());
  EXPECT_EQ(notes(), "");
}

TEST_F(Xyz, TakesNoBreakSpacesForSpaces) {
  EXPECT_EQ(centers(load("\u00a01\n\nC\u00a0\u00a01\u00a02 3\u00a0\n")), (Numbers{1, 2, 3}));
}

TEST_F(Xyz, ReadsEveryKindOfExponent) {
  EXPECT_EQ(centers(load("1\n\nH -7.2e-06 0.1D+02 1.5*^-3")), (Numbers{-7.2e-6f, 10, 0.0015f}));
}

TEST_F(Xyz, NumbersAreTypesIfTheyCountFromOne) {
  EXPECT_EQ(types_of({"2", "1", "3"}), (Texts{"2", "1", "3", "(types)"}));
  EXPECT_TRUE(contains(notes(), "--labels elements"));
  EXPECT_EQ(types_of({"8", "1", "1"}), (Texts{"O", "H", "H", "(elements)"}));
  EXPECT_TRUE(contains(notes(), "atomic numbers; --labels types"));
  EXPECT_EQ(types_of({"0", "1"}), (Texts{"0", "1", "(types)"}));
  EXPECT_EQ(types_of({"6", "200"}), (Texts{"6", "200", "(types)"}));
}

TEST_F(Xyz, TheUserSaysWhatLabelsAre) {
  EXPECT_EQ(types_of({"1", "2"}, with_labels(LabelKind::kElements)),
            (Texts{"H", "He", "(elements)"}));
  EXPECT_EQ(notes(), "");
  EXPECT_EQ(types_of({"8", "B"}, with_labels(LabelKind::kTypes)), (Texts{"8", "B", "(types)"}));
  EXPECT_TRUE(is_refused("1\n\nA 0 0 0\n", R"(the label "A" is not an element)",
                         with_labels(LabelKind::kElements)));
}

TEST_F(Xyz, WordsAreElementsOnlyIfAllCanBe) {
  EXPECT_EQ(types_of({"A", "B"}), (Texts{"A", "B", "(types)"}));
  EXPECT_EQ(types_of({"C", "X"}), (Texts{"C", "", "(elements)"}));
  EXPECT_EQ(types_of({"C1", "C2", "Fe3+"}), (Texts{"C", "C", "Fe", "(elements)"}));
  EXPECT_TRUE(contains(notes(), "--labels types"));
}

TEST_F(Xyz, ABondTellsACarbonFromCalciumUnlessTheLabelIsASymbol) {
  EXPECT_EQ(each_of(load("4\n\nCa13 0 0 0\nH1 1.09 0 0\nCa2 9 0 0\nCa 0 1.4 0\n").topology.types),
            (Texts{"C", "H", "Ca", "Ca"}));
}

TEST_F(Xyz, TheFirstFrameSettlesTheLabelsOfAll) {
  Trajectory frames = open("0\n\n2\n\n1 0 0 0\n2 0 0 0\n1\n\n2 0 0 0\n");
  EXPECT_EQ(frames.read(2).value().topology.types.names, Texts{"2"});
}

TEST_F(Xyz, AFifthColumnIsARadiusOnlyIfNamedSo) {
  const std::string text = "1\n\nC 1 2 3 0.25\n";
  EXPECT_FALSE(load(text).has_radii);
  EXPECT_TRUE(contains(notes(), "--columns"));
  for (const Texts& names : {Texts{"type", "x", "y", "z", "radius"}, Texts{"x", "y", "z", "r"}}) {
    const Particles atoms = load(text, with_columns(names));
    EXPECT_EQ(geometry(atoms), (Numbers{1, 2, 3, 0.25}));
    EXPECT_EQ(atoms.topology.types.names, Texts{"C"});
  }
}

TEST_F(Xyz, RowsMayHaveNoLabel) {
  EXPECT_EQ(centers(load("2\n\n1 2 3\n4 5 6\n")), (Numbers{1, 2, 3, 4, 5, 6}));
  const std::string text = "1\n\n0.5 2 3 4\n";
  EXPECT_TRUE(is_refused(text, R"(a row begins with "0.5", which is no label)"));
  EXPECT_EQ(geometry(load(text, with_columns({"x", "y", "z", "r"}))), (Numbers{0.5, 2, 3, 4}));
}

TEST_F(Xyz, APointCloudWithNoCountIsATable) {
  EXPECT_EQ(centers(load("1.5 2 3\n4 5 6\n")), (Numbers{1.5, 2, 3, 4, 5, 6}));
  EXPECT_TRUE(contains(notes(), "no header"));
}

TEST_F(Xyz, FollowsProperties) {
  const std::string text =
      "1\nname=\"not Properties=this\" flag Lattice=\"4 0 0 1 5 0 0 2 6\" "
      "properties=Z:I:1:color:R:3:Radius:R:1:tag:S:1:pos:R:3:force:R:3:cs:R:2\n"
      "26 1 0.5 0 2 \"two words\" 7 8 9 -1 -2 -3 10 11\n";
  const Particles atoms = load(text, with_column("Force.Y"));
  EXPECT_EQ(geometry(atoms), (Numbers{7, 8, 9, 2}));
  EXPECT_EQ(atoms.topology.types.names, Texts{"Fe"});
  EXPECT_EQ(widen(atoms.surfaces.at(0).color), (Vec3d{1, 0.5, 0}));
  EXPECT_EQ(atoms.cell.value().edges, (std::array<Vec3d, 3>{{{4, 0, 0}, {1, 5, 0}, {0, 2, 6}}}));
  EXPECT_EQ(atoms.properties.at(0).numbers, Values{-2});
  EXPECT_EQ(load(text, with_column("cs[1]")).properties.at(0).numbers, Values{11});
  EXPECT_EQ(load(text, with_column("tag")).properties.at(0).labels.names, Texts{"two words"});
  EXPECT_TRUE(load(text, with_column("forcex")).properties.empty());
  EXPECT_TRUE(
      is_refused(text, "a.xyz:2: the file names its columns", with_columns({"x", "y", "z"})));
}

TEST_F(Xyz, TakesALatticeInBracketsAndAnOrigin) {
  const Particles atoms =
      load("1\nLattice = [[1, 0, 0], [0, 2, 0], [0, 0, 3]] Origin={4 5 6}\nC 0 0 0\n");
  EXPECT_EQ(atoms.cell.value().edges[2], (Vec3d{0, 0, 3}));
  EXPECT_EQ(atoms.cell.value().origin, (Vec3d{4, 5, 6}));
  EXPECT_FALSE(load("1\nlattice=fcc, in columns: two\nC 0 0 0\n").cell);
}

TEST_F(Xyz, FollowsTheColumnsOfAtooms) {
  const Particles beads = load("1\ncolumns:id,pos,mass,radius cell:2,4,6\nA 1 2 3 9 0.5\n");
  EXPECT_EQ(geometry(beads), (Numbers{1, 2, 3, 0.5}));
  EXPECT_EQ(beads.cell.value().origin, (Vec3d{-1, -2, -3}));
}

TEST_F(Xyz, PassesOverWhatIsNoPartOfAFrame) {
  const auto frame = [](int x) { return fmt::format("2\nstep\nO {} 0 0\nH 1 1 1\n", x); };
  for (const char* between :
       {">\n", "1590.2 3650.4 3750.8 3751.0\nO\tO\nInChI=1S/H2O/h1H2\n", "VEC1 10.0 0.0 0.0\n",
        "1 2 1.0 3 1.0\n", "2\n1 2\n1 3\n", "1\n1 2\n", "2\nbonds\n1 2 1\n1 3 2\n",
        "Energy: -76.4\n", "Tv 9.0 0.0 0.0\n", "Dipole 0.1 0.2 0.3\n", "1\nbonds\n1 2 1 0\n"}) {
    Trajectory frames = open(frame(1) + between + frame(2) + between);
    EXPECT_EQ(frames.count(), 2) << between;
    EXPECT_EQ(centers(frames.read(1).value()), (Numbers{2, 0, 0, 1, 1, 1})) << between;
    EXPECT_TRUE(contains(notes_of(frames), "a.xyz:5: passed over lines")) << between;
  }
  EXPECT_EQ(open("2\n9 9 9\n1 2 3\n4 5 6\n2\n9 9 9\n1 2 3\n4 5 6\n").count(), 2);
  EXPECT_TRUE(is_refused(frame(1) + "z\nstep\nO 0 0 0\n", "a.xyz:7: this looks like a particle"));
  EXPECT_TRUE(is_refused("1\n\nC 0 0 0\nWAT 1 1 1\n", "a.xyz:4: the frame has more than"));
}

TEST_F(Xyz, ADeclaredUnitIsConverted) {
  const auto x_with = [&](const std::string& header, LengthUnit unit = LengthUnit::kAuto) {
    ReadOptions options;
    options.unit = unit;
    return load(header + "\nC 100 0 0\n", options).spheres.at(0).center.x;
  };
  for (const char* header :
       {"1\n# CELL(abcABC): 9 9 9 90 90 90 positions{atomic_unit} cell{angstrom}", "1\nunits=Bohr",
        "1\nwater, in bohr.", "1\nwater (bohr)", "1\nBOHR", "1 au\n"}) {
    EXPECT_FLOAT_EQ(x_with(header), 52.917721f) << header;
    EXPECT_TRUE(contains(notes(), "from bohr to angstroms; --unit angstrom"));
    EXPECT_EQ(x_with(header, LengthUnit::kAngstrom), 100);
  }
  EXPECT_EQ(x_with("1\npositions{nanometer}"), 1000);
  for (const char* header : {"1\npositions{angstrom} cell{atomic_unit}", "1\nCO in Au",
                             "1\ngnorm 0.1 Eh/bohr", "1\na 2 nm wire"}) {
    EXPECT_EQ(x_with(header), 100) << header;
    EXPECT_EQ(notes(), "");
  }
  for (const char* header :
       {"1\nthe bohr geometry", "1\nGeometry in atomic units", "1\nE = -76.4 (units: au)",
        "1\n(Angstrom), step 0.1 (bohr)", "1\nscan r in bohr = 1.8"}) {
    EXPECT_EQ(x_with(header), 100) << header;
    EXPECT_TRUE(contains(notes(), "--unit bohr converts them"));
  }
  EXPECT_FLOAT_EQ(
      open("1\nunits=bohr\nC 0 0 0\n1\n\nC 100 0 0\n").read(1).value().spheres.at(0).center.x,
      52.917721f);
  EXPECT_EQ(centers(open("1\nunits=bohr\nC 0 0 0\n1\nin angstroms\nC 1 0 0\n").read(1).value()),
            (Numbers{1, 0, 0}));
  EXPECT_FLOAT_EQ(x_with("1\n", LengthUnit::kBohr), 52.917721f);
  const Particles sized = load(
      "1\nunit=bohr Lattice=\"100 0 0 0 1 0 0 0 1\" Properties=pos:R:3:radius:R:1\n0 0 0 100\n");
  EXPECT_FLOAT_EQ(sized.spheres.at(0).radius, 52.917721f);
  EXPECT_NEAR(sized.cell.value().edges[0].x, 52.917721, 1e-6);
}

TEST_F(Xyz, NamesTheFileTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"two\n\nH 0 0 0\n", R"(a.xyz:1: the number of particles must be a number, not "two")"},
           {"-1\n\n", "a.xyz:1: the number of particles must be a whole number"},
           {"1\n", "a.xyz:1: the file ends before the comment line"},
           {"2\n\nH 0 0 0\nH 0 zero 0\n", R"(a.xyz:4: y must be a number, not "zero")"},
           {"2\n\nH 0 0 0\nH 0 0\n", "a.xyz:4: expected a particle with 4 columns"},
           {"2\n\n6 0 0\n1 0 0 0\n", "a.xyz:4: expected a particle with 3 columns"},
           {"1\n\nH nan 0 0\n", "a.xyz:3: x must be a finite number"},
           {"1\n\nH 0 0 0\nH 1 1 1\n", "a.xyz:4: the frame has more than the 1 particles"},
           {"2\n\nH 0 0 0\n2\n\nH 0 0 0\nH 0 0 0\n", "a.xyz:4: expected a particle"},
           {"999999999\n\nH 0 0 0\n", "a.xyz:3: the file ends after 1 of 999999999 particles"},
           {"1\nProperties=species:S:1:pos:R\nH 0 0 0\n", "a.xyz:2: Properties must be a list"},
           {"1\nProperties=species:S:1\nH\n", "a.xyz:2: the columns include no position"},
           {"1\nProperties=pos:R:3:a:R:4096\n0 0 0\n", "a.xyz:2: there are more than 4096 columns"},
           {"1\nProperties=pos:R:3\n0 0 0 0\n", "a.xyz:3: expected a particle with 3 columns"}}) {
    EXPECT_TRUE(is_refused(text, message));
  }
}

}  // namespace
}  // namespace spherelab::test
