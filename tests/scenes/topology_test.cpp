// What a frame has beside its particles: bonds, a time, and a topology from another file.

#include <fmt/format.h>

#include "scenes/load/topology_file.h"
#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

class FrameFacts : public ReaderTest {
 protected:
  FrameFacts() : ReaderTest("input") {}

  static std::string pdb_atom(std::string_view serial, std::string_view resid = "1") {
    return fmt::format(
        "HETATM{:>5}  C1  LIG A{:>4}       1.000   2.000   3.000  1.00  0.00           C\n", serial,
        resid);
  }

  std::string moment_of(const std::string& text) {
    const Moment moment = load(text).moment;
    return fmt::format("{} {} {}", moment.time.value_or(-1), moment.time_unit,
                       moment.step.value_or(-1));
  }

  ReadOptions with_gro_topology(Texts wanted) const {
    ReadOptions options = wanting(std::move(wanted));
    options.topology =
        scratch().write("a.gro",
                        "t\n2\n"
                        "    1ALA     CA    1   0.000   0.000   0.000  1.0000  1.0000  1.0000\n"
                        "    2SOL     OW    2   0.500   0.000   0.000  1.0000  1.0000  1.0000\n"
                        "1 1 1\n");
    return options;
  }
};

TEST_F(FrameFacts, TitlesAndCommentsTellTheTime) {
  const std::string gro = "\n1\n    1SOL     OW    1   0.100   0.200   0.300\n1 1 1\n";
  EXPECT_EQ(moment_of("Protein t=  12.50000 step= 6250" + gro), "12.5 ps 6250");
  EXPECT_EQ(moment_of("Water at T=300" + gro), "-1  -1");
  EXPECT_EQ(moment_of("TITLE     Protein t= 2.0 step= 10\nMODEL        1\n" + pdb_atom("1")),
            "2 ps 10");
  const auto xyz = [](const std::string& comment) { return "1\n" + comment + "\nC 0 0 0\n"; };
  EXPECT_EQ(moment_of(xyz("Properties=species:S:1:pos:R:3 Time=\"0.5\" cpu_time=9")), "0.5  -1");
  EXPECT_EQ(moment_of(xyz(" i =        5, time =        2.500, E = -1.1")), "2.5 fs 5");
  EXPECT_EQ(moment_of(xyz("Atoms. Timestep: 300")), "-1  300");
  const std::string dump =
      "ITEM: TIMESTEP\n7000000000\nITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y z\n0 0 0\n";
  EXPECT_EQ(moment_of(dump), "-1  7000000000");
  EXPECT_EQ(moment_of("ITEM: UNITS\nmetal\nITEM: TIME\n1.5\n" + dump), "1.5 ps 7000000000");
  EXPECT_EQ(load("ITEM: UNITS\nreal\n" + dump).unit, LengthUnit::kAngstrom);
  EXPECT_EQ(load(dump).unit, LengthUnit::kAuto);
}

TEST_F(FrameFacts, ResidueNumbersGoOnPast9999) {
  const std::string text = pdb_atom("1", "-3") + pdb_atom("2", "A001") + pdb_atom("3", "271a");
  EXPECT_EQ(numbers_of(load(text, wanting({"resid"})), "resid"), (Values{-3, 10001, 10010}));
}

TEST_F(FrameFacts, ExtendedXyzHasVelocitiesAndMayHaveShapes) {
  const Particles atom = load(
      "1\nProperties=pos:R:3:velo:R:3:aspherical_shape:R:3\n0 0 0 4 5 6 1 1 2\n", wanting({"vy"}));
  EXPECT_EQ(numbers_of(atom, "vy"), Values{5});
  EXPECT_TRUE(contains(notes(), R"(shapes (the column "aspherical_shape.x"))"));
  load("ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y z quatw\n0 0 0 1\n");
  EXPECT_TRUE(contains(notes(), R"(shapes (the column "quatw"))"));
}

TEST_F(FrameFacts, ConectsAfterTheLastModelServeThemAll) {
  const std::string model =
      "MODEL        1\n" + pdb_atom("4") + pdb_atom("6") + pdb_atom("9") + "ENDMDL\n";
  const std::string some = "CONECT    4    6   77\nCONECT    6    4\n";
  Trajectory frames = open(model + model + some + "END\n", wanting({}));
  for (const std::size_t index : {0U, 1U}) {
    const Particles frame = frames.read(index).value();
    EXPECT_EQ(frame.topology.bonds, (BondPairs{{0, 1}}));
    EXPECT_EQ(frame.topology.bond_list, BondList::kSome);
    EXPECT_TRUE(frame.properties.empty());
  }
  EXPECT_EQ(frames.count(), 2);
  EXPECT_EQ(load(model + some + "CONECT    9    6\n", wanting({})).topology.bond_list,
            BondList::kAll);
  EXPECT_EQ(load(model + some).topology.bond_list, BondList::kNone);
}

TEST_F(FrameFacts, MmcifListsLinksButNotHydrogenBondsOrThoseToOtherCells) {
  std::string text = "data_x\nloop_\n";
  for (const char* tag :
       {"label_atom_id", "auth_asym_id", "auth_seq_id", "Cartn_x", "Cartn_y", "Cartn_z"})
    text += fmt::format("_atom_site.{}\n", tag);
  text += "SG A 1 0 0 0\nSG A 2 2 0 0\nSG B 1 4 0 0\nloop_\n_struct_conn.conn_type_id\n";
  for (const char* partner : {"ptnr1", "ptnr2"}) {
    for (const char* tag : {"auth_asym_id", "auth_seq_id", "label_atom_id", "symmetry"})
      text += fmt::format("_struct_conn.{}_{}\n", partner, tag);
  }
  text +=
      "disulf B 1 SG 1_555 A 2 SG 1_555\n"
      "hydrog A 1 SG 1_555 A 2 SG 1_555\n"
      "covale A 1 SG 1_555 B 1 SG 2_655\n";
  const Topology topology = load(text, wanting({})).topology;
  EXPECT_EQ(topology.bonds, (BondPairs{{1, 2}}));
  EXPECT_EQ(topology.bond_list, BondList::kSome);
}

TEST_F(FrameFacts, ATopologyNamesAtomsInTheOrderOfTheirIds) {
  const ReadOptions options = with_gro_topology({"residue", "vx", "heat"});
  Trajectory frames =
      open("ITEM: NUMBER OF ATOMS\n2\nITEM: ATOMS id type x y z heat\n8 1 7 7 7 80\n3 1 1 1 1 30\n",
           options);
  const Particles atoms = frames.read(0).value();
  EXPECT_EQ(centers(atoms), (Numbers{1, 1, 1, 7, 7, 7}));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"C", "O"}));
  EXPECT_EQ(atoms.topology.is_water, (std::vector{false, true}));
  EXPECT_EQ(words_in(atoms, "residue"), (Texts{"ALA", "SOL"}));
  EXPECT_EQ(numbers_of(atoms, "heat"), (Values{30, 80}));
  EXPECT_EQ(atoms.properties.size(), 2) << "the topology's velocities are not the frame's";
  EXPECT_EQ(frames.files().back(), options.topology);
}

TEST_F(FrameFacts, ATopologyOfOtherAtomsIsRefusedWithBothCounts) {
  EXPECT_TRUE(is_refused(
      "1\n\nC 0 0 0\n", "input has 1 atoms, but its topology " + scratch().path("a.gro") + " has 2",
      with_gro_topology({})));
}

TEST_F(FrameFacts, TheTopologyAmongSeveralFilesIsToldByItsName) {
  using Paths = std::vector<std::filesystem::path>;
  for (auto [files, topology] :
       std::vector<std::pair<Paths, std::string>>{{{"a.gro", "a.xtc"}, "a.gro"},
                                                  {{"1.trr", "2.trr", "a.pdb.gz"}, "a.pdb.gz"},
                                                  {{"a.pdb", "a.psf"}, "a.psf"},
                                                  {{"dump.1", "data.chain"}, "data.chain"},
                                                  {{"1.gro", "2.gro"}, ""},
                                                  {{"data.1", "data.2"}, ""},
                                                  {{"1.xtc", "2.xtc"}, ""}}) {
    const std::size_t given = files.size();
    EXPECT_EQ(take_topology(files), topology);
    EXPECT_EQ(files.size(), given - (topology.empty() ? 0 : 1));
  }
  EXPECT_TRUE(refuses(
      [] {
        Trajectory(Paths{"a.psf", "a.pdb", "a.dcd"}, {});
      },
      "a.psf and a.pdb could both be the topology"));
  EXPECT_EQ(Trajectory(Paths{"md.part0010.xtc", "md.gro", "md.part0002.xtc", "md.xtc"}, {}).files(),
            (Paths{"md.xtc", "md.part0002.xtc", "md.part0010.xtc", "md.gro"}));
}

}  // namespace
}  // namespace spherelab::test
