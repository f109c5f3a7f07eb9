#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

/// Writes a GSD file: the header, the names, the index and then the data.
class GsdWriter {
 public:
  explicit GsdWriter(std::uint32_t version = 2) : version_(version) {}

  GsdWriter& floats(const std::string& name, std::uint32_t columns, const Numbers& values) {
    return add(name, values.size() / columns, columns, 9, raw(values));
  }
  GsdWriter& counts(const std::string& name, std::uint32_t columns,
                    const std::vector<int>& values) {
    return add(name, values.size() / columns, columns, 7, raw(values));
  }
  GsdWriter& texts(const std::string& name, const Texts& values) {
    std::string bytes;
    for (const std::string& text : values) bytes += text + std::string(50 - text.size(), '\0');
    return add(name, values.size(), 50, 5, bytes);
  }
  GsdWriter& particles(const Numbers& positions) {
    return counts("particles/N", 1, {static_cast<int>(positions.size() / 3)})
        .floats("particles/position", 3, positions);
  }
  GsdWriter& end_frame() {
    ++frame_;
    return *this;
  }

  std::string bytes() const {
    std::string file = raw(std::vector<std::uint64_t>{0x65DF65DF65DF65DF, kIndex, 64, kNames, 32,
                                                      std::uint64_t{version_} << 48});
    file.resize(112);
    file += "hoomd";
    file.resize(kNames);
    for (const std::string& name : names_)
      file += name + std::string(version_ == 1 ? 64 - name.size() : 1, '\0');
    file.resize(kIndex);
    file += raw(index_);
    file.resize(kData);
    return file + data_;
  }

  static constexpr std::size_t kNames = 256, kIndex = kNames + 2048, kData = kIndex + 2048;

 private:
  template <class Number>
  static std::string raw(const std::vector<Number>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)};
  }

  GsdWriter& add(const std::string& name, std::uint64_t rows, std::uint64_t columns,
                 std::uint64_t type, const std::string& bytes) {
    if (std::ranges::count(names_, name) == 0) names_.push_back(name);
    const auto id = static_cast<std::uint64_t>(std::ranges::find(names_, name) - names_.begin());
    index_.insert(index_.end(),
                  {frame_, rows, kData + data_.size(), columns | id << 32 | type << 48});
    data_ += bytes;
    return *this;
  }

  std::uint32_t version_;
  std::uint64_t frame_ = 0;
  Texts names_;
  std::vector<std::uint64_t> index_;
  std::string data_;
};

class Gsd : public ReaderTest {
 protected:
  Gsd() : ReaderTest("a.gsd") {}
};

TEST_F(Gsd, HasTheSchemasDefaults) {
  for (const std::uint32_t version : {1U, 2U}) {
    const Particles frame =
        load(GsdWriter(version).particles({1, 2, 3}).bytes(), wanting({"mass", "vx"}));
    EXPECT_EQ(geometry(frame), (Numbers{1, 2, 3, 0.5}));
    EXPECT_EQ(each_of(frame.topology.types), Texts{"A"});
    EXPECT_EQ(numbers_of(frame, "mass"), Values{1});
    EXPECT_EQ(numbers_of(frame, "vx"), Values{0});
    EXPECT_EQ(frame.cell.value().origin, (Vec3d{-0.5, -0.5, -0.5}));
    EXPECT_EQ(frame.topology.bond_list, BondList::kNone);
    EXPECT_EQ(notes(), "");
  }
}

TEST_F(Gsd, FallsBackOnTheFirstFrameWhileTheCountIsTheSame) {
  GsdWriter file;
  file.particles({0, 0, 0, 1, 1, 1})
      .texts("particles/types", {"B", "C"})
      .counts("particles/typeid", 1, {1, 0})
      .floats("particles/diameter", 1, {2, 4})
      .counts("bonds/N", 1, {1})
      .counts("bonds/group", 2, {1, 0})
      .end_frame();
  file.counts("configuration/step", 1, {500})
      .floats("particles/position", 3, {5, 0, 0, 6, 1, 1})
      .floats("particles/velocity", 3, {1, 2, 3, 4, 5, 6})
      .counts("particles/image", 3, {0, 0, -1, 0, 0, 2})
      .floats("log/particles/md/energies", 1, {-7, -8})
      .end_frame();
  file.particles({0, 0, 0, 1, 0, 0, 2, 0, 0});
  Trajectory frames = open(file.bytes(), wanting({"vy", "iz", "energies"}));

  const Particles second = frames.read(1).value();
  EXPECT_EQ(geometry(second), (Numbers{5, 0, 0, 1, 6, 1, 1, 2}));
  EXPECT_EQ(each_of(second.topology.types), (Texts{"C", "B"}));
  EXPECT_FALSE(second.topology.types_are_elements);
  EXPECT_EQ(second.topology.bonds, (BondPairs{{0, 1}}));
  EXPECT_EQ(second.topology.bond_list, BondList::kAll);
  EXPECT_EQ(second.moment.step, 500);
  EXPECT_EQ(numbers_of(second, "vy"), (Values{2, 5}));
  EXPECT_EQ(numbers_of(second, "iz"), (Values{-1, 2}));
  EXPECT_EQ(numbers_of(second, "energies"), (Values{-7, -8}));

  const Particles third = frames.read(2).value();
  EXPECT_EQ(each_of(third.topology.types), (Texts{"B", "B", "B"}));
  EXPECT_EQ(third.spheres[2].radius, 0.5);
  EXPECT_EQ(frames.count(), 3);
}

TEST_F(Gsd, CentresATiltedBox) {
  const Cell cell = load(GsdWriter()
                             .particles({0, 0, 0})
                             .floats("configuration/box", 1, {2, 4, 8, 0.5, 0.25, -1})
                             .bytes())
                        .cell.value();
  EXPECT_EQ(cell.edges, (std::array<Vec3d, 3>{{{2, 0, 0}, {2, 4, 0}, {2, -8, 8}}}));
  EXPECT_EQ(cell.origin, (Vec3d{-3, 2, -4}));
}

TEST_F(Gsd, SizesSpheresByTheirShapeAndTellsOfOtherShapes) {
  const auto shaped = [](const std::string& shape) {
    return GsdWriter().particles({0, 0, 0}).texts("particles/type_shapes", {shape});
  };
  EXPECT_EQ(load(shaped(R"({"type": "Sphere", "diameter": 3.0})").bytes()).spheres[0].radius, 1.5);
  EXPECT_EQ(notes(), "");
  load(shaped(R"({"type":"Ellipsoid","a":1,"b":2,"c":3})").bytes());
  EXPECT_TRUE(
      contains(notes(), R"(leaves out the particles' shapes ("Ellipsoid" in type_shapes))"));
  load(shaped("{}").floats("particles/orientation", 4, {0, 1, 0, 0}).bytes());
  EXPECT_TRUE(contains(notes(), "they have orientations"));
}

TEST_F(Gsd, KeepsTheWholeFramesOfAFileThatIsCutOff) {
  const std::string bytes =
      GsdWriter().particles({1, 2, 3}).end_frame().particles({4, 5, 6}).bytes();
  Trajectory frames = open(bytes.substr(0, bytes.size() - 1));
  EXPECT_EQ(frames.count(), 1);
  EXPECT_TRUE(contains(notes_of(frames), "the file ends within frame 1"));
}

TEST_F(Gsd, RefusesWhatIsCorrupt) {
  const GsdWriter good = GsdWriter().particles({1, 2, 3, 4, 5, 6});
  EXPECT_TRUE(is_refused(GsdWriter(good).counts("particles/typeid", 1, {0, 1}).bytes(),
                         "a.gsd: frame 0: a particle's typeid"));
  EXPECT_TRUE(is_refused(GsdWriter(good).floats("particles/diameter", 1, {1}).bytes(),
                         "has 1 rows of 1, and should have 2 of 1"));
  EXPECT_TRUE(
      is_refused(GsdWriter(good).counts("bonds/N", 1, {1}).counts("bonds/group", 2, {0, 2}).bytes(),
                 "a bond's particle", wanting({})));
  EXPECT_TRUE(
      is_refused(GsdWriter().counts("particles/N", 1, {999'999'999}).bytes(), "but no positions"));
  EXPECT_TRUE(
      is_refused(good.bytes().replace(GsdWriter::kIndex + 15, 1, "\x7f"), "the index is corrupt"));
  EXPECT_TRUE(is_refused(GsdWriter(3).bytes(), "is GSD 3, and spherelab reads 1 and 2"));
}

}  // namespace
}  // namespace spherelab::test
