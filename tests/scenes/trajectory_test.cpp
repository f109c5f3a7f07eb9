#include <fcntl.h>
#include <unistd.h>

#include <thread>

#include "support/files/numeric_order.h"
#include "tests/scenes/reading.h"
#include "tests/scenes/writing.h"

namespace spherelab::test {
namespace {

class Frames : public ReaderTest {
 protected:
  Frames() : ReaderTest("a.xyz") {}

  /// A frame of one atom.
  static std::string at(int x) { return fmt::format("1\n\nC {} 0 0\n", x); }

  static Numbers path_of_atom(Trajectory& frames) {
    Numbers path;
    while (const auto frame = frames.read(path.size())) {
      path.push_back(frame->spheres.at(0).center.x);
    }
    return path;
  }

  Numbers path_in(std::string_view name) const {
    Trajectory frames(scratch().path(name), {});
    return path_of_atom(frames);
  }
};

TEST_F(Frames, ASeriesComesInNumericOrder) {
  const std::filesystem::path last = scratch().write("run10000.xyz", at(4));
  const std::filesystem::path first = scratch().write("run0.xyz", at(1));
  const std::filesystem::path middle = scratch().write("run2000.xyz", at(2) + at(3));
  scratch().write("run-old.xyz", at(9));
  scratch().write(".run5.xyz", at(9));
  EXPECT_EQ(path_in("run%d.xyz"), (Numbers{1, 2, 3, 4}));
  EXPECT_EQ(path_in("*0.xyz"), (Numbers{1, 2, 3, 4}));
  EXPECT_EQ(path_in("run%04d.xyz"), (Numbers{2, 3, 4}));
  EXPECT_EQ(Trajectory({last, first, middle}, {}).files(), (std::vector{first, middle, last}));
  EXPECT_TRUE(refuses([&] { path_in("walk*.xyz"); }, "no file matches"));
  EXPECT_TRUE(refuses([&] { path_in("walk.xyz"); }, "walk.xyz: No such file"));
}

TEST(NumericOrder, TakesSignsDecimalsAndExponentsWhereTheNamesShowThem) {
  using Paths = std::vector<std::filesystem::path>;
  for (const auto& [expected, is_noted] : std::vector<std::pair<Paths, bool>>{
           {{"t_0.0.xyz", "t_0.05.xyz", "t_0.25.xyz", "t_0.5.xyz", "t_1.xyz", "t_1.5.xyz"}, true},
           {{"t=1.25", "t=1.5", "t=1.75"}, true},
           {{"t_0", "t_1e-05", "t_2.5E-4", "t_0.001", "t_1e+03"}, true},
           {{"z_-10", "z_-2", "z_-0.5"}, true},
           {{"z-10", "z-2", "z0", "z+1", "z3"}, true},
           {{"a/-2.csv", "a/-1.csv", "a/1.csv"}, true},
           {{"run1.0.25", "run1.0.5", "run2.0.25"}, true},
           {{"t0.50", "t0.75", "t1.00"}, false},
           {{"dump-2", "dump-10"}, false},
           {{"melt2D-2", "melt2D-10"}, false},
           {{"T_300.500.dump", "T_300.1000.dump", "T_300.1500.dump"}, false},
           {{"run1.8.xyz", "run1.16.xyz", "run1.32.xyz"}, true},
           {{"out_1.1", "out_1.501", "out_1.1001"}, true},
           {{"T2.5.5", "T2.5.25", "T2.5.125"}, true},
           {{"t1.0", "t1.25", "t1.5"}, true},
           {{"t_0.05", "t_0.1", "t_0.15", "t_0.20"}, true},
           {{"t_.25", "t_.5"}, true},
           {{"t_0.xyz", "t_.125.xyz", "t_.5.xyz", "t_1.xyz", "t_1.25.xyz"}, true},
           {{"z=-1", "z=-.5", "z=-.25", "z=.25", "z=.5"}, true},
           {{"t_.5e-3", "t_.1e-2", "t_.01"}, true},
           {{"dump..25", "dump..5", "dump.1"}, true},
           {{"t.25", "t.5", "t1.0"}, true},
           {{"t_.25.100", "t_.5.20"}, true},
           {{"dump.5", "dump.25"}, false},
           {{"dump_.0", "dump_.500", "dump_.1000"}, false},
           {{"t_0p25", "t_0p5"}, true},
           {{"5.0D-03", "1.0D-02"}, true},
           {{"2024-1-9", "2024-1-10", "2024-02-01"}, false},
           {{"frame.xyz", "frame1.xyz", "frame02.xyz"}, false}}) {
    Paths files(expected.rbegin(), expected.rend());
    EXPECT_EQ(sort_numerically(files), is_noted) << expected[0];
    EXPECT_EQ(files, expected);
  }
}

TEST_F(Frames, AFileMayHaveAStarInItsName) {
  scratch().write("a*.xyz", at(1));
  scratch().write("ab.xyz", at(2));
  EXPECT_EQ(path_in("a*.xyz"), Numbers{1});
}

TEST_F(Frames, AFrameWithNoParticlesIsAFrame) {
  Trajectory frames = open("0\n\n" + at(1));
  EXPECT_EQ(frames.count(), 2);
  EXPECT_TRUE(frames.read(0).value().spheres.empty());
  EXPECT_EQ(frames.read(1).value().spheres.size(), 1);
  EXPECT_FALSE(frames.read(2));
}

TEST_F(Frames, AHalfWrittenFrameIsLeftOutUnlessItIsTheOnlyOne) {
  Trajectory frames = open(at(1) + "2\n\nC 0 0 0\n");
  EXPECT_EQ(frames.count(), 1);
  EXPECT_TRUE(
      contains(notes_of(frames),
               "a.xyz:6: the file ends after 1 of 2 particles, so its last frame is left out"));
  EXPECT_TRUE(is_refused("2\n\nC 0 0 0\n", "a.xyz:3: the file ends after 1 of 2"));
}

TEST_F(Frames, ASeriesGoesOnPastAFileThatWasCut) {
  scratch().write("0.csv", "");
  scratch().write("1.csv", "x,y,z\n1,0,0\n");
  scratch().write("2.csv", "x,y,z\n2,0,0\n2,0");
  scratch().write("3.csv", "x,y,z\n3,0,0");
  EXPECT_EQ(path_in("*.csv"), (Numbers{1, 3}));
  EXPECT_EQ(Trajectory(scratch().path("*.csv"), {}).count(), 2);
}

TEST_F(Frames, AFaultThatNoCutExplainsIsAnErrorEvenOnTheLastLine) {
  EXPECT_TRUE(is_refused(at(1) + "1\n\nA 0 0 0", "is not an element"));
  EXPECT_TRUE(is_refused(at(1) + "2\n\nC 0.5 0 0\nC 0,5 0 0", "a.xyz:7: x is \"0,5\""));
}

TEST_F(Frames, ColumnsCanBeNamedForAFileThatIsCut) {
  Trajectory frames = open("1\n\nC 1 2 3 4\n1\n\nC 1", with_columns({"x", "y", "z", "radius"}));
  EXPECT_EQ(path_of_atom(frames), Numbers{1});
}

TEST_F(Frames, SaysThatALastNumberMayBeCut) {
  Trajectory frames = open(at(1) + "1\n\nC 2 0 0.1");
  EXPECT_EQ(path_of_atom(frames), (Numbers{1, 2}));
  EXPECT_TRUE(contains(notes_of(frames), "a.xyz:6: the last line has no end"));
}

TEST_F(Frames, GivesEachNoteOnce) {
  for (const char* name : {"1.xyz", "2.xyz"}) {
    scratch().write(name, "1\n\nC 0 0 0 5\n1\n\nC 0 0 0 5\n");
  }
  Trajectory frames(scratch().path("%d.xyz"), {});
  frames.read(0);
  EXPECT_EQ(frames.notes().take().size(), 1);
  Trajectory moved = std::move(frames);
  EXPECT_EQ(path_of_atom(moved).size(), 4);
  EXPECT_EQ(notes_of(moved), "");
}

TEST_F(Frames, ABrokenFrameCostsOnlyItself) {
  Trajectory frames = open(at(1) + "1\n\nC oops 0 0\n" + at(3));
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_TRUE(refuses([&] { frames.read(1); }, "a.xyz:6: x must be a number"));
    EXPECT_EQ(centers(frames.read(2).value()), (Numbers{3, 0, 0}));
  }
}

TEST_F(Frames, ReadsAPipeFrontToBack) {
  for (const FileFormat format : {FileFormat::kXyz, FileFormat::kPdb, FileFormat::kNpy}) {
    const std::string bytes = MadeUpFile{format, 20000, 3}.bytes();
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe2(ends.data(), O_CLOEXEC), 0);
    const std::jthread writer([&] {
      EXPECT_EQ(write(ends[1], bytes.data(), bytes.size()), bytes.size());
      close(ends[1]);
    });
    Trajectory frames(fmt::format("/dev/fd/{}", ends[0]), {});
    EXPECT_EQ(frames.read(0).value().spheres.size(), 20000);
    EXPECT_FLOAT_EQ(frames.read(2).value().spheres.at(7).center.x,
                    narrow(made_up_atom(0, 2, 7).position).x);
    EXPECT_EQ(frames.count(), 3);
    EXPECT_TRUE(refuses([&] { frames.read(0); }, "is a pipe, which can be read only once"));
    close(ends[0]);
  }
}

TEST_F(Frames, ReadsGzipOfSeveralMembers) {
  Trajectory frames = open(gzipped(at(1) + "1\n\nC") + gzipped(" 2 0 0\n"));
  EXPECT_EQ(path_of_atom(frames), (Numbers{1, 2}));
}

TEST_F(Frames, NamesGzipThatIsCutOrCorrupt) {
  std::string packed = gzipped(MadeUpFile{FileFormat::kXyz, 1000, 2}.bytes());
  EXPECT_TRUE(is_refused(packed.substr(0, packed.size() / 4), "a.xyz: the gzip data is cut off"));
  Trajectory frames = open(packed.substr(0, packed.size() * 3 / 4));
  EXPECT_EQ(frames.count(), 1);
  EXPECT_TRUE(contains(notes_of(frames), "the gzip data is cut off"));
  packed[packed.size() - 6] ^= 1;
  EXPECT_TRUE(is_refused(packed, "a.xyz: the gzip data is corrupt"));
}

}  // namespace
}  // namespace spherelab::test
