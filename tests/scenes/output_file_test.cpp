#include "support/files/output_file.h"

#include <sys/resource.h>

#include <csignal>

#include "tests/support/errors.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

namespace fs = std::filesystem;

TEST(OutputFile, AFailedWriteLeavesTheOldFileAndNoOther) {
  const Scratch scratch;
  const std::string path = scratch.write("a.png", "old");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit tiny{10, usual.rlim_max};
  const auto old_handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &tiny);
  const auto refused =
      refuses([&] { write_file(path, std::string(100, 'x')); }, "a.png: File too large");
  setrlimit(RLIMIT_FSIZE, &usual);
  static_cast<void>(std::signal(SIGXFSZ, old_handler));
  EXPECT_TRUE(refused);
  EXPECT_EQ(scratch.read("a.png"), "old");
  EXPECT_EQ(scratch.names(), std::vector<std::string>{"a.png"});
}

TEST(OutputFile, KeepsLinksAndPermissions) {
  const Scratch scratch;
  fs::permissions(scratch.write("real", "old"), fs::perms::owner_all);
  fs::create_symlink("real", scratch.path("link"));
  write_file(scratch.path("link"), "new");
  EXPECT_TRUE(fs::is_symlink(scratch.path("link")));
  EXPECT_EQ(scratch.read("real"), "new");
  EXPECT_EQ(fs::status(scratch.path("real")).permissions(), fs::perms::owner_all);
}

TEST(OutputFile, ReportsAFullDevice) {
  EXPECT_TRUE(refuses([] { write_file("/dev/full", "x"); }, "No space left"));
}

TEST(OutputFile, HopelessPlacesAreKnownBeforehand) {
  const Scratch scratch;
  EXPECT_TRUE(refuses([&] { require_writable(scratch.path("no/a.png")); }, "No such file"));
  EXPECT_TRUE(refuses([&] { require_writable(scratch.folder()); }, "Is a directory"));
  EXPECT_TRUE(
      refuses([&] { require_writable(scratch.write("f", "") + "/a.png"); }, "Not a directory"));
}

}  // namespace
}  // namespace spherelab::test
