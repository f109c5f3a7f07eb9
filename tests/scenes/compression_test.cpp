#include <archive.h>
#include <archive_entry.h>

#include "tests/scenes/reading.h"

namespace spherelab::test {
namespace {

/// The parameter is the method, as libarchive and the messages both name it.
class Compression : public ReaderTest, public testing::WithParamInterface<std::string> {
 protected:
  Compression() : ReaderTest("data") {}

  std::string packed(std::string_view bytes) const {
    archive* writer = archive_write_new();
    archive_write_add_filter_by_name(writer, GetParam().c_str());
    archive_write_set_options(writer, "compression-level=1");
    archive_write_set_format_raw(writer);
    archive_write_open_filename(writer, scratch().path("packed").c_str());
    archive_entry* entry = archive_entry_new();
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(writer, entry);
    archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
    archive_write_free(writer);
    return scratch().read("packed");
  }

  /// Each is larger than a block of any method, and lies at the height of its number.
  static std::string frames(int first, int end) {
    std::string text;
    for (int frame = first; frame < end; ++frame) {
      text += "20000\n\n";
      for (int i = 0; i < 20000; ++i) text += fmt::format("C {} {} {}\n", i, i * i % 9973, frame);
    }
    return text;
  }
};

INSTANTIATE_TEST_SUITE_P(, Compression, testing::Values("bzip2", "xz", "zstd"),
                         [](const auto& method) { return method.param; });

TEST_P(Compression, FramesComeInAnyOrderFromFilesThatWereJoined) {
  Trajectory joined = open(packed(frames(0, 2)) + packed(frames(2, 5)));
  for (const std::size_t frame : {4U, 1U, 3U, 0U})
    EXPECT_EQ(joined.read(frame).value().spheres.at(19999).center.z, frame);
  EXPECT_EQ(joined.count(), 5);
  EXPECT_EQ(notes_of(joined), "");
}

TEST_P(Compression, TheNameBeforeItsOwnTellsTheFormat) {
  const std::string ending = GetParam() == "bzip2" ? "bz2" : GetParam() == "xz" ? "xz" : "zst";
  const std::string path = scratch().write("a.csv." + ending, packed("2024\nx,y,z\n1,2,3\n"));
  EXPECT_EQ(centers(Trajectory(path, {}).read(0).value()), (Numbers{1, 2, 3}));
}

TEST_P(Compression, ACutCostsOnlyTheEndAndIsNamed) {
  const std::string whole = packed(frames(0, 4));
  Trajectory cut = open(whole.substr(0, whole.size() * 15 / 16));
  EXPECT_EQ(cut.count(), 3);
  EXPECT_TRUE(contains(notes_of(cut), GetParam() + " data is cut off"));
  EXPECT_TRUE(is_refused(whole.substr(0, 20), GetParam() + " data is cut off"));
}

TEST_P(Compression, DamageIsNamed) {
  std::string damaged = packed(frames(0, 4));
  damaged.replace(12, 40, 40, '\xff');
  EXPECT_TRUE(is_refused(damaged, GetParam() + " data is corrupt"));
}

TEST_P(Compression, ABombIsRefused) {
  std::string megabyte;
  while (megabyte.size() < 1U << 20) megabyte += "REMARK" + std::string(1000, ' ') + '\n';
  const std::string member = packed(megabyte);
  std::string bomb;
  for (int i = 0; i < 200; ++i) bomb += member;
  EXPECT_TRUE(is_refused(bomb, "inflates to more than 200 times"));
}

}  // namespace
}  // namespace spherelab::test
