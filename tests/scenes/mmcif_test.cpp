#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

class Mmcif : public ReaderTest {
 protected:
  Mmcif() : ReaderTest("a.cif") {}

  /// The first of `rows` is line 21.
  static std::string entry(std::string_view rows) {
    std::string text =
        "data_TEST\n_cell.length_a 10\n_cell.length_b 20.0(2)\n_cell.length_c "
        "30\n_cell.angle_alpha 90\n_cell.angle_beta 90\n_cell.angle_gamma 90\nloop_\n";
    for (const char* tag : {"group_PDB", "type_symbol", "label_atom_id", "label_alt_id",
                            "label_comp_id", "auth_asym_id", "auth_seq_id", "Cartn_x", "Cartn_y",
                            "Cartn_z", "B_iso_or_equiv", "pdbx_PDB_model_num"}) {
      text += fmt::format("_atom_site.{}\n", tag);
    }
    return text.append(rows);
  }
};

TEST_F(Mmcif, ReadsModelsOfAtoms) {
  const std::string text = entry(
      "ATOM O \"O5'\" . DG A 1 1 2 3 10 1\nATOM C CA A SER B 2 4 5 6 20 1\n"
      "ATOM C CA B SER B 2 9 9 9 30 1\nHETATM CL CL . CL B 3 7 8 9 40 1\n"
      "HETATM O O . HOH C 4 0 0 0 50 1\nATOM O \"O5'\" . DG A 1 -1 -2 -3 10 2\n");
  const Particles atoms = load(text, with_column("name"));
  EXPECT_EQ(centers(atoms), (Numbers{1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0}));
  EXPECT_EQ(each_of(atoms.topology.types), (Texts{"O", "C", "Cl", "O"}));
  EXPECT_EQ(each_of(atoms.properties.at(0).labels), (Texts{"O5'", "CA", "CL", "O"}));
  EXPECT_EQ(atoms.column_names, (Texts{"chain", "residue", "resid", "name", "bfactor"}));
  EXPECT_EQ(atoms.topology.is_water, (std::vector<bool>{false, false, false, true}));
  EXPECT_EQ(atoms.cell.value().edges[1], (Vec3d{0, 20, 0}));
  EXPECT_TRUE(contains(notes(), "alternate locations"));
  EXPECT_EQ(load(text, with_column("bfactor")).properties.at(0).numbers, (Values{10, 20, 40, 50}));
  EXPECT_EQ(centers(open(text).read(1).value()), (Numbers{-1, -2, -3}));
}

TEST_F(Mmcif, GathersAModelWhoseRowsAreApart) {
  Trajectory frames =
      open(entry("ATOM C CA . ALA A 1 1 0 0 10 1\nATOM C CA . ALA A 1 2 0 0 10 2\n"
                 "ATOM C CB . ALA A 1 3 0 0 10 1\nATOM C CB . ALA A 1 4 0 0 10 2\n"));
  EXPECT_EQ(frames.count(), 2);
  EXPECT_EQ(centers(frames.read(1).value()), (Numbers{2, 0, 0, 4, 0, 0}));
  EXPECT_EQ(centers(frames.read(0).value()), (Numbers{1, 0, 0, 3, 0, 0}));
}

TEST_F(Mmcif, SaysThatItLeavesOutASecondBlockOfAtoms) {
  load(entry("ATOM C CA . ALA A 1 1 0 0 10 1\ndata_b\n_atom_site.Cartn_x 1\n"));
  EXPECT_TRUE(contains(notes(), "only the first of the data blocks"));
}

TEST_F(Mmcif, ReadsALoneAtomThatIsNoLoop) {
  EXPECT_EQ(
      centers(load("data_a\n_atom_site.Cartn_x 1\n_atom_site.Cartn_y 2\n_atom_site.Cartn_z 3\n")),
      (Numbers{1, 2, 3}));
}

TEST_F(Mmcif, NamesTheFileTheLineAndTheCause) {
  const std::string good = "ATOM C CA . ALA A 1 0 0 0 10 1\n";
  EXPECT_TRUE(is_refused(entry(good + "ATOM C CB . ALA A 1 0 one 0 10 1\n"),
                         R"(a.cif:22: y must be a number, not "one")"));
  EXPECT_TRUE(
      is_refused(entry(good + "ATOM C CB . ALA A 1\n0 one 0 10 1\nATOM C C . ALA A 1 0 0 0 10 1\n"),
                 "a.cif: row 2 of _atom_site: y must be"));
  EXPECT_TRUE(is_refused(entry(good + "ATOM C\n"), "a.cif:8"));
  EXPECT_TRUE(is_refused("data_salt\nloop_\n_atom_site_label\n_atom_site_fract_x\nNa 0.5\n",
                         "a.cif is a small-molecule CIF"));
  EXPECT_TRUE(is_refused("data_empty\n_entry.id 1\n", "a.cif has no atoms"));
}

}  // namespace
}  // namespace spherelab::test
