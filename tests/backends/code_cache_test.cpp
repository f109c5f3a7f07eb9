#include "backends/compile/code_cache.h"

#include <gtest/gtest.h>

#include <set>

#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

GpuCode sample_code() { return {std::string("\177ELF\0\1\0", 7), "a log", "ptx", "nvcc"}; }

TEST(CodeCache, GivesBackWhatWasStored) {
  const Scratch scratch;
  const CodeCache cache(scratch.folder() / "new/folder");
  EXPECT_EQ(cache.find("key"), std::nullopt);
  cache.store("key", sample_code());
  EXPECT_EQ(cache.find("key"), sample_code());
}

TEST(CodeCache, EveryIngredientChangesTheKey) {
  const std::set keys{CodeCache::key("13.0", {"sm_90", "-a"}, "source"),
                      CodeCache::key("13.1", {"sm_90", "-a"}, "source"),
                      CodeCache::key("13.0", {"sm_80", "-a"}, "source"),
                      CodeCache::key("13.0", {"sm_90", "-b"}, "source"),
                      CodeCache::key("13.0", {"sm_90", "-a"}, "sauce")};
  EXPECT_EQ(keys.size(), 5);
}

TEST(CodeCache, ADamagedEntryIsAMiss) {
  const Scratch scratch;
  const CodeCache cache(scratch.folder());
  cache.store("key", sample_code());
  const std::string entry = scratch.read("key");
  for (std::size_t i = 0; i < entry.size(); ++i) {
    scratch.write("key", entry.substr(0, i));
    ASSERT_EQ(cache.find("key"), std::nullopt) << "cut at " << i;
    scratch.write("key", std::string(entry).replace(i, 1, "?"));
    ASSERT_EQ(cache.find("key"), std::nullopt) << "changed at " << i;
  }
}

TEST(CodeCache, AnUnwritableFolderStaysEmpty) {
  const Scratch scratch;
  const CodeCache cache(scratch.write("a file", "") + "/cache");
  cache.store("key", sample_code());
  EXPECT_EQ(cache.find("key"), std::nullopt);
}

TEST(CodeCache, PastItsBoundTheLeastRecentlyUsedGoAndOtherFilesStay) {
  const Scratch scratch;
  scratch.write("notes.txt", std::string(1000, 'x'));
  const CodeCache cache(scratch.folder(), 120);  // Room for two.
  const auto key = [](const char* source) { return CodeCache::key("", {}, source); };
  for (const auto& [source, hours] : {std::pair("old", 2), {"newer", 1}}) {
    cache.store(key(source), sample_code());
    last_write_time(scratch.folder() / key(source),
                    std::filesystem::file_time_type::clock::now() - std::chrono::hours(hours));
  }
  EXPECT_TRUE(cache.find(key("old")));
  cache.store(key("third"), sample_code());
  EXPECT_FALSE(cache.find(key("newer")));
  EXPECT_EQ(scratch.names().size(), 3);
}

TEST(PtxasLog, IsSplitIntoSpillsAndWarnings) {
  const std::string log =
      "a.cu(3): warning: unused\nptxas info    : Function properties for k\n"
      "    200 bytes stack frame, 24 bytes spill stores, 16 bytes spill loads\n";
  EXPECT_EQ(resources_in(log).spill_bytes, 24);
  EXPECT_EQ(resources_in("").spill_bytes, std::nullopt);
  EXPECT_EQ(warnings_in(log), "a.cu(3): warning: unused\n");
}

}  // namespace
}  // namespace spherelab::test
