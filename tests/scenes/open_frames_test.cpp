#include "support/files/line_reader.h"
#include "support/limits.h"
#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

using namespace std::string_literals;

class AnyFile : public ReaderTest {
 protected:
  AnyFile() : ReaderTest("data") {}

  testing::AssertionResult is_refused_as(std::string_view name, std::string_view bytes,
                                         std::string_view message) const {
    return refuses([&] { Trajectory(scratch().write(name, bytes), {}).read(0); }, message);
  }

  /// `piece` again and again in gzip, which takes little room and little time to make.
  static std::string repeated(std::string_view piece, std::size_t megabytes) {
    std::string megabyte;
    while (megabyte.size() < 1U << 20) megabyte += piece;
    const std::string member = gzipped(megabyte);
    std::string members;
    for (std::size_t i = 0; i < megabytes; ++i) members += member;
    return members;
  }
};

TEST_F(AnyFile, TheOptionOverridesTheNameAndTheContent) {
  const std::string path = scratch().write("a.pdb", "1\n\nC 1 2 3\n");
  EXPECT_EQ(centers(Trajectory(path, with_format("xyz")).read(0).value()), (Numbers{1, 2, 3}));
  EXPECT_EQ(centers(load("2024\nx,y,z\n1,2,3\n", with_format("csv"))), (Numbers{1, 2, 3}));
}

TEST_F(AnyFile, ADumpIsADumpByAnyName) {
  for (const char* name : {"a.xyz", "a.restart", "A.CSV.GZ"}) {
    const std::string path =
        scratch().write(name, "ITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS x y z\n1 2 3\n");
    EXPECT_EQ(centers(Trajectory(path, {}).read(0).value()), (Numbers{1, 2, 3})) << name;
  }
}

TEST_F(AnyFile, NamesTheFormatsThatItDoesNotRead) {
  for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
           {"%VERSION  VERSION_STAMP = V0001.000\n",
            "data is an AMBER topology, which spherelab does not read; make a PDB file"},
           {"\xf6\xff\xff\xff\xff\xff\xff\xff"
            "DUMPCUSTOM\1"s,
            "a binary LAMMPS dump"},
           {"\x89HDF\r\n\x1a\n", "an HDF5 file"},
           {"PK\3\4\0"s, "a zip archive"},
           {"2 water\n1 O 0.1 0.2 0.3 1 2\n2 H 0.8 0.7 0.3 2 1\n", "a Tinker file"},
           {"1\n9.0 9.0 9.0 90.0 90.0 90.0\n1 O 0.1 0.2 0.3 1\n", "a Tinker file"},
           {"1 0.0 -5 -5 -5 5 5 5\n1 2 3 0 0 0 0.2 0 0 0 0 0 0 0\n", "a MercuryDPM data file"},
           {"Dear reader,\nthis is a letter.\n", "unknown kind of file; if it is xyz, lammps,"},
           {"", "data is empty"}}) {
    EXPECT_TRUE(is_refused(bytes, message));
  }
  EXPECT_TRUE(is_refused_as("a.nc", "\x89HDF\r\n", "is NetCDF 4"));
  EXPECT_TRUE(is_refused_as("a.npz", "PK\3\4", "a NumPy archive"));
  EXPECT_TRUE(is_refused_as("a.XLSX", "PK\3\4", "a spreadsheet"));
  EXPECT_TRUE(
      refuses([&] { Trajectory(scratch().folder().string(), {}).read(0); }, "Is a directory"));
}

TEST_F(AnyFile, RefusesEndlessLinesWithNoData) {
  const std::string blanks = repeated("\n", 16);
  for (const auto& [name, start] :
       std::vector<std::pair<std::string, std::string>>{{"a.xyz", ""},
                                                        {"a.xyz", "1\n\n"},
                                                        {"a.dump", "ITEM: TIMESTEP\n"},
                                                        {"a.gro", "t\n1\n"},
                                                        {"a.pdb", ""},
                                                        {"a.csv", "x,y,z\n1,2,3\n"}}) {
    EXPECT_TRUE(is_refused_as(name, gzipped(start) + blanks, "lines in a row hold no data"))
        << name;
  }
  EXPECT_TRUE(is_refused_as("a.csv", repeated("#\n", 1), "lines come before the first row"));
}

TEST_F(AnyFile, RefusesGzipThatInflatesBeyondReason) {
  const std::string remark = "REMARK" + std::string(1000, ' ') + '\n';
  EXPECT_TRUE(is_refused_as("a.pdb", repeated(remark, 200), "inflates to more than 200 times"));
}

TEST_F(AnyFile, RefusesWhatIsTooLargeToParseWhole) {
  const std::string path = scratch().write("a.toml", repeated(std::string(1000, '#') + '\n', 65));
  EXPECT_TRUE(refuses([&] { read_text(path); }, "a.toml is larger than 64 MiB"));
}

TEST_F(AnyFile, RefusesLabelsThatAreTooManyOrTooLong) {
  std::string text = "x,y,z,type\n";
  EXPECT_TRUE(
      is_refused(text + "0,0,0," + std::string(2000, 'a'), "data:2: a label is longer than"));
  for (std::size_t i = 0; i <= limits::kLabels; ++i) text += "0,0,0," + std::to_string(i) + '\n';
  EXPECT_TRUE(is_refused(text, "data: a column has more than 1048576 different labels"));
}

}  // namespace
}  // namespace spherelab::test
