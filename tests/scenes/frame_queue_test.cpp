#include "scenes/load/frame_queue.h"

#include <numeric>

#include "support/parallel.h"
#include "tests/scenes/reading.h"
#include "tests/scenes/writing.h"
#include "tests/support/falling.h"

namespace spherelab::test {
namespace {

class ReadingAhead : public testing::Test {
 protected:
  /// All that frames 1 to 8 bring, in order: notes, the bytes of spheres, and an error.
  static Texts story_of(const std::string& name, std::size_t readers) {
    Sequence sequence({name});
    sequence.count();
    const Settings settings = sequence.begin({0, 8}).settings;
    std::vector<std::size_t> frames(8);
    std::iota(frames.begin(), frames.end(), 1);
    Texts story;
    try {
      for (FrameQueue queue(sequence, settings, frames, readers); !queue.is_empty();) {
        const Scene scene = queue.pop();
        story.insert(story.end(), scene.notes.begin(), scene.notes.end());
        story.push_back(fmt::format("frame {}: ", scene.settings.data.frame) +
                        bytes_in(scene.spheres) + bytes_in(scene.surfaces));
      }
    } catch (const InputError& error) {
      story.emplace_back(error.what());
    }
    return story;
  }

  /// Returns it.
  static Texts expect_one_story(const std::string& name) {
    Texts expected = story_of(name, 0);
    for (const std::size_t readers : {1U, 2U, 3U, 20U})
      EXPECT_TRUE(story_of(name, readers) == expected) << name << " with " << readers;
    return expected;
  }

  template <class Item>
  static std::string bytes_in(const std::vector<Item>& items) {
    return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
  }

  std::size_t readers_of(const std::string& name) const {
    Sequence sequence({scratch.path(name)});
    sequence.begin({0, sequence.count() - 1});
    return readers_for(sequence);
  }

  Scratch scratch;
};

TEST_F(ReadingAhead, EveryFormatGivesTheFramesOfOneReader) {
  for (const FileFormat format : {FileFormat::kXyz, FileFormat::kLammps, FileFormat::kGro,
                                  FileFormat::kPdb, FileFormat::kMmcif, FileFormat::kNpy}) {
    const MadeUpFile file{format, 300, 9};
    EXPECT_EQ(expect_one_story(scratch.write(file.name(), file.bytes())).size(), 8);
  }
}

TEST_F(ReadingAhead, ANoteIsSaidOnceAtItsFirstFrame) {
  for (int i = 0; i < 9; ++i) {
    std::string frame = falling_frame(i == 6 ? 0 : 1);
    if (i >= 3 && i <= 5) frame.replace(frame.find(" z "), 3, " q ");
    scratch.write(fmt::format("s{}.dump", i), frame);
  }
  const Texts story = expect_one_story(scratch.path("s*.dump"));
  ASSERT_EQ(story.size(), 10);
  EXPECT_TRUE(contains(story[2], "s3.dump: the dump has no z"));
  EXPECT_TRUE(contains(story[6], "frame 6 has no particles"));
}

TEST_F(ReadingAhead, TheFirstErrorComesAfterTheFramesBeforeIt) {
  std::string frames;
  for (int step = 1; step <= 9; ++step) {
    frames += falling_frame(step);
    if (step == 5 || step == 6) frames.replace(frames.rfind("\n1 "), 3, "\n1 x");
  }
  const Texts story = expect_one_story(scratch.write("run.dump", frames));
  ASSERT_EQ(story.size(), 4);
  EXPECT_TRUE(contains(story.back(), "run.dump:144"));
}

TEST_F(ReadingAhead, OnlyFilesThatCanBeEnteredAnywhereGetSeveralReaders) {
  if (thread_count() < 2) GTEST_SKIP() << "needs two threads";
  const MadeUpFile models{FileFormat::kMmcif, 10, 3};
  scratch.write("run.dump", falling_frames(3));
  scratch.write("run.dump.gz", gzipped(falling_frames(3)));
  scratch.write("models.cif", models.bytes());
  scratch.write("c.npy", npy_start("|u1", "(2, 1, 3)") + "abcdef");
  scratch.write("fortran.npy", npy_start("|u1", "(2, 1, 3)", true) + "abcdef");
  for (int i = 0; i < 3; ++i)
    scratch.write(fmt::format("s{}.dump.gz", i), gzipped(falling_frame(i)));
  for (const char* name : {"run.dump", "c.npy", "s*.dump.gz"})
    EXPECT_GT(readers_of(name), 1) << name;
  for (const char* name : {"run.dump.gz", "models.cif", "fortran.npy"})
    EXPECT_EQ(readers_of(name), 0) << name;
  const ThreadLimit one(1);
  EXPECT_EQ(readers_of("run.dump"), 0);
}

}  // namespace
}  // namespace spherelab::test
