#include <random>

#include "scenes/formats/chemfiles_library.h"
#include "support/process/isolated_worker.h"
#include "support/process/shared_library.h"
#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

constexpr std::size_t kWrittenAtoms = 20, kWrittenFrames = 3;

Vec3d written_position(std::size_t frame, std::size_t atom) {
  return {static_cast<double>(atom), static_cast<double>(frame), static_cast<double>(atom % 3) / 2};
}

/// Frame f is at step 100 f and time 0.1 f, and every atom moves with (f, 0, -2).
void write_with_chemfiles(const std::string& path, const char* format) {
  const Chemfiles& api = Chemfiles::get();
  std::string error;
  const SharedLibrary library = SharedLibrary::open(api.path, error).value();
  const auto call = [&]<class... Arguments>(const char* name, Arguments... arguments) {
    EXPECT_EQ(library.find<int (*)(Arguments...)>(name)(arguments...), 0) << api.last_error();
  };
  const std::array<double, 3> lengths{30, 20, 10}, angles{90, 90, 60};
  auto* const cell = library.find<Chemfiles::Cell (*)(const double*, const double*)>("chfl_cell")(
      lengths.data(), angles.data());
  auto* const atom = library.find<Chemfiles::Atom (*)(const char*)>("chfl_atom")("C");
  auto* const file = api.open(path.c_str(), 'w', format);
  for (std::size_t f = 0; f < kWrittenFrames; ++f) {
    auto* const frame = api.new_frame();
    auto* const time = library.find<Chemfiles::Property (*)(double)>("chfl_property_double")(
        0.1 * static_cast<double>(f));
    call("chfl_frame_add_velocities", frame);
    for (std::size_t i = 0; i < kWrittenAtoms; ++i) {
      const Vec3d position = written_position(f, i), velocity{static_cast<double>(f), 0, -2};
      call("chfl_frame_add_atom", frame, atom, &position, &velocity);
    }
    call("chfl_frame_set_cell", frame, cell);
    call("chfl_frame_set_step", frame, Chemfiles::Count{100 * f});
    call("chfl_frame_set_property", frame, "time", time);
    call("chfl_trajectory_write", file, frame);
    api.free(time);
    api.free(frame);
  }
  api.close(file);
  api.free(atom);
  api.free(cell);
}

/// The files have no extension, so the content must tell.
class BinaryFile : public ReaderTest {
 protected:
  BinaryFile() : ReaderTest("run") {}
  void SetUp() override { require_chemfiles(); }

  std::string written(const char* format) const {
    write_with_chemfiles(scratch().path("written"), format);
    return scratch().read("written");
  }
};

class EachBinaryFormat : public BinaryFile, public testing::WithParamInterface<const char*> {};

INSTANTIATE_TEST_SUITE_P(Of, EachBinaryFormat, testing::Values("XTC", "TRR", "DCD", "Amber NetCDF"),
                         [](const auto& format) {
                           const std::string name = format.param;
                           return name.substr(name.find(' ') + 1);
                         });

void expect_written_frame(const Particles& frame, std::size_t index) {
  ASSERT_EQ(frame.spheres.size(), kWrittenAtoms);
  for (std::size_t i = 0; i < kWrittenAtoms; ++i)
    EXPECT_LT(length(widen(frame.spheres[i].center) - written_position(index, i)), 1e-5);
  EXPECT_LT(length(frame.cell.value().edges[1] - Vec3d{10, 10 * std::sqrt(3.0), 0}), 1e-4);
  EXPECT_EQ(frame.unit, LengthUnit::kAngstrom);
}

TEST_P(EachBinaryFormat, ReadsFramesInAnyOrderPackedOrNot) {
  const std::string bytes = written(GetParam());
  for (const std::string& file : {bytes, gzipped(bytes)}) {
    Trajectory frames = open(file);
    for (const std::size_t index : {2U, 0U, 1U})
      expect_written_frame(frames.read(index).value(), index);
    EXPECT_EQ(frames.count(), kWrittenFrames);
    EXPECT_TRUE(contains(notes_of(frames), "it has no names, elements or bonds; --topology FILE"));
  }
}

TEST_P(EachBinaryFormat, KeepsTheWholeFramesOfAFileThatIsCutOff) {
  const std::string bytes = written(GetParam());
  for (const std::size_t lost : {1U, 30U, 100U}) {
    Trajectory parsed = open(bytes.substr(0, bytes.size() - lost));
    expect_written_frame(parsed.read(1).value(), 1);
    EXPECT_FALSE(parsed.read(2));
    EXPECT_TRUE(contains(notes_of(parsed), "run: the file ends within frame 2, so its last frame"));
    EXPECT_EQ(open(bytes.substr(0, bytes.size() - lost)).count(), 2);
  }
  EXPECT_TRUE(is_refused(bytes.substr(0, 60), "run: the file ends within frame 0"));
}

TEST_P(EachBinaryFormat, GivesFramesOrAnErrorWhateverByteIsWrong) {
  const std::string bytes = written(GetParam());
  std::mt19937 random(1);
  int refused = 0;
  for (int trial = 0; trial < 60; ++trial) {
    std::string broken = bytes;
    broken[random() % (bytes.size() / 2)] = "\x7f\xff\x40"[trial % 3];
    try {
      Trajectory frames = open(broken);
      for (std::size_t i = 0; const auto frame = frames.read(i); ++i)
        EXPECT_LT(frame->spheres.size(), bytes.size());
    } catch (const InputError& error) {
      EXPECT_TRUE(contains(error.what(), scratch().path("run")));
      ++refused;
    }
  }
  EXPECT_GT(refused, 0);
}

TEST_F(BinaryFile, GromacsGivesTheTimeAndAStepPastTwoBillion) {
  for (const char* format : {"XTC", "TRR"}) {
    const Moment moment = open(written(format)).read(1).value().moment;
    EXPECT_EQ(moment.time, 0.1);
    EXPECT_EQ(moment.time_unit, "ps");
    EXPECT_EQ(moment.step, 100);
  }
  EXPECT_EQ(load(written("XTC").replace(8, 1, "\x80")).moment.step, 1LL << 31);
}

TEST_F(BinaryFile, TrrAndNetcdfHaveVelocities) {
  for (const char* format : {"TRR", "Amber NetCDF"}) {
    const Particles frame = open(written(format), wanting({"vz", "VX"})).read(1).value();
    EXPECT_NEAR(numbers_of(frame, "vx").at(19), 1, 1e-6);
    EXPECT_NEAR(numbers_of(frame, "vz").at(0), -2, 1e-6);
    EXPECT_EQ(frame.column_names, (Texts{"vx", "vy", "vz"}));
  }
}

TEST_F(BinaryFile, ATrrFrameWithOnlyVelocitiesIsNoFrame) {
  std::string bytes = written("TRR");
  // The first frame's positions become forces.
  bytes.replace(60, 4, bytes.substr(52, 4)).replace(52, 4, 4, '\0');
  expect_written_frame(load(bytes), 1);
  EXPECT_TRUE(contains(notes(), "left out the frames that have only velocities or forces"));
}

TEST_F(BinaryFile, AWrongHeaderInMidRunIsAnErrorAndNotTheEnd) {
  std::string bytes = written("TRR");
  bytes[bytes.size() / kWrittenFrames + 3] = 0;
  EXPECT_TRUE(is_refused(bytes, "run: frame 1: its header is not that of TRR"));
}

TEST_F(BinaryFile, DcdGivesTheTimeInPicoseconds) {
  std::string bytes = written("DCD");
  const auto set = [&](std::size_t control, auto value) {
    bytes.replace(8 + 4 * control, 4, reinterpret_cast<const char*>(&value), 4);
  };
  set(1, 1000);
  set(2, 500);
  set(9, 0.04090966F);
  const Moment moment = open(bytes).read(2).value().moment;
  EXPECT_EQ(moment.step, 2000);
  EXPECT_EQ(moment.time, 4);
  EXPECT_EQ(moment.time_unit, "ps");
  set(9, 1.0F);
  EXPECT_FALSE(load(bytes).moment.time);
}

/// One atom in each of two frames, at 2.5 and 5 ps.
std::string netcdf_with_times() {
  std::string bytes = "CDF\2";
  const auto counts = [&](std::initializer_list<std::uint32_t> values) {
    for (const std::uint32_t value : values) {
      for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
    }
  };
  const auto text = [&](const std::string& word, std::initializer_list<std::uint32_t> then = {}) {
    counts({static_cast<std::uint32_t>(word.size())});
    bytes += word + std::string((4 - word.size() % 4) % 4, '\0');
    counts(then);
  };
  constexpr std::uint32_t kFirstRecord = 512;
  counts({2, 10, 3});
  text("frame", {0});
  text("atom", {1});
  text("spatial", {3, 12, 2});
  text("Conventions", {2});
  text("AMBER");
  text("ConventionVersion", {2});
  text("1.0", {11, 2});
  text("time", {1, 0, 12, 1});
  text("units", {2});
  text("picosecond", {5, 4, 0, kFirstRecord});
  text("coordinates", {3, 0, 1, 2, 0, 0, 5, 12, 0, kFirstRecord + 4});
  bytes.resize(kFirstRecord);
  for (const float number : {2.5F, 1.F, 2.F, 3.F, 5.F, 4.F, 5.F, 6.F})
    counts({std::bit_cast<std::uint32_t>(number)});
  return bytes;
}

TEST_F(BinaryFile, NetcdfGivesTheTime) {
  const Particles frame = open(netcdf_with_times()).read(1).value();
  EXPECT_EQ(centers(frame), (Numbers{4, 5, 6}));
  EXPECT_EQ(frame.moment.time, 5);
  EXPECT_EQ(frame.moment.time_unit, "ps");
  EXPECT_TRUE(is_refused(netcdf_with_times().replace(3, 1, "\1"), "convert it with `nccopy"));
}

std::string misbehave(std::string_view how) {
  if (how == "crash") std::abort();
  // Not a constant, because clang 14 would build the string while compiling, and crash.
  if (how == "hoard") return std::string(how.size() << 30, 'x');
  for (volatile bool spins = how == "spin"; spins;) {
  }
  return std::string(how) + " done";
}

TEST(IsolatedWorker, OutlivesWorkThatCrashesHoardsOrSpins) {
  IsolatedWorker worker(misbehave);
  for (const char* how : {"crash", "hoard", "spin"}) {
    EXPECT_EQ(worker.run(how, {256U << 20, 1}), std::nullopt) << how;
    EXPECT_EQ(worker.run("work", {256U << 20, 1}), "work done");
  }
}

}  // namespace
}  // namespace spherelab::test
