#include "tests/scenes/reading.h"

// A small file of each text format, laid out as its usual writer does, and all that is in it.

namespace spherelab::test {
namespace {

struct SampleFile {
  const char* name;
  const char* text;
  std::size_t frames;
  Numbers geometry;  ///< Of the first frame. A radius that the file does not give is 0.
  Texts types;
};

std::vector<SampleFile> sample_files() {
  return {{"a.extxyz",
           R"(2
Lattice="4.0 0.0 0.0 0.0 4.0 0.0 0.0 0.0 4.0" Properties=species:S:1:pos:R:3:forces:R:3 pbc="T T T"
Na       0.00000000       0.50000000      -1.00000000       0.1       0.0       0.0
Cl       2.00000000       2.25000000       2.00000000      -0.1       0.0       0.0
)",
           1,
           {0, 0.5f, -1, 0, 2, 2.25f, 2, 0},
           {"Na", "Cl"}},
          {"a.lammpstrj",
           R"(ITEM: TIMESTEP
0
ITEM: NUMBER OF ATOMS
2
ITEM: BOX BOUNDS pp pp ff
-2.0000000000000000e+00 6.0000000000000000e+00
0.0000000000000000e+00 4.0000000000000000e+00
0.0000000000000000e+00 2.0000000000000000e+00
ITEM: ATOMS id type xs ys zs diameter
1 2 0.25 0.5 0.5 1
2 1 0.75 0.25 0 3
)",
           1,
           {0, 2, 1, 0.5f, 4, 1, 0, 1.5f},
           {"2", "1"}},
          {"a.gro",
           R"(Water t=   0.00000 step= 0
    2
    1SOL     OW    1   0.125   1.500  -0.250
    1SOL    HW1    2   0.200   1.550  -0.250
   2.00000   2.00000   2.00000
Water t=   1.00000 step= 500
    2
    1SOL     OW    1   0.130   1.500  -0.250
    1SOL    HW1    2   0.205   1.550  -0.250
   2.00000   2.00000   2.00000
)",
           2,
           {1.25f, 15, -2.5f, 0, 2, 15.5f, -2.5f, 0},
           {"O", "H"}},
          {"a.pdb",
           R"(HEADER    TEST
ATOM      1  CA  GLY A   1      11.500-100.250   3.000  1.00 20.00           C
HETATM    2 CA    CA A   2       1.000   2.000  -3.500  1.00 20.00          CA
END
)",
           1,
           {11.5f, -100.25f, 3, 0, 1, 2, -3.5f, 0},
           {"C", "Ca"}},
          {"a.cif",
           R"(data_TEST
loop_
_atom_site.group_PDB
_atom_site.type_symbol
_atom_site.label_atom_id
_atom_site.label_comp_id
_atom_site.Cartn_x
_atom_site.Cartn_y
_atom_site.Cartn_z
_atom_site.pdbx_PDB_model_num
ATOM O "O5'" DA 1.500 2.000 3.000 1
ATOM O "O5'" DA 1.750 2.000 3.000 2
#
)",
           2,
           {1.5f, 2, 3, 0},
           {"O"}},
          {"a.csv",
           "\"id\";\"x\";\"y\";\"z\";\"radius\";\"type\"\r\n1;0,5;1;2;0,25;\"sand\"\r\n",
           1,
           {0.5f, 1, 2, 0.25f},
           {"sand"}}};
}

TEST(Samples, AreReadWholeByTheirNameOrTheirContentAlone) {
  const Scratch scratch;
  for (const SampleFile& sample : sample_files()) {
    for (const char* name : {sample.name, "nameless"}) {
      SCOPED_TRACE(std::string(sample.name) + " as " + name);
      Trajectory frames(scratch.write(name, sample.text), {});
      const Particles particles = frames.read(0).value();
      EXPECT_EQ(geometry(particles), sample.geometry);
      EXPECT_EQ(each_of(particles.topology.types), sample.types);
      EXPECT_EQ(frames.count(), sample.frames);
    }
  }
}

}  // namespace
}  // namespace spherelab::test
