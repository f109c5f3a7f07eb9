#include "scenes/load/toml_writer.h"

#include "scenes/settings/table.h"
#include "support/image/summary.h"
#include "tests/support/rendering.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

TEST(TomlWriter, WhatItWritesRendersToTheSameBits) {
  for (const char* name : {"classic", "cornell", "weekend", "cloud:22", "flake:2"}) {
    const Scratch scratch;
    const Scene scene = small_scene(name, 24, 16, 2);
    write_toml(scratch.path("a \"b\".toml"), scene);
    const Scene read = load_scene(scratch.path("a \"b\".toml"));
    EXPECT_EQ(flags_for(completed(read).settings), flags_for(completed(scene).settings));
    EXPECT_EQ(hash_of(render("cpu", read).image), hash_of(render("cpu", scene).image)) << name;
    EXPECT_EQ(scratch.names().size(), scene.spheres.size() > 10000 ? 2 : 1);
    EXPECT_EQ(read.notes, std::vector<std::string>{});
  }
}

}  // namespace
}  // namespace spherelab::test
