// Standard input, topologies and chemfiles, as users meet them.

#include <fmt/format.h>

#include "support/process/child.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"

namespace spherelab::test {
namespace {

class Inputs : public testing::Test {
 protected:
  /// `spherelab` in the script is the one that was built beside the tests.
  ChildResult shell(const std::string& script) const {
    return run_child({"/bin/sh", "-c", R"(cd "$0" && PATH="$1:$PATH" && )" + script,
                      scratch.folder(), beside_tests("")},
                     {});
  }

  Scratch scratch;
  const std::string two_frames = scratch.write("a.xyz", "1\n\nC 0 0 0\n2\n\nC 0 0 0\nO 1 0 0\n");
};

TEST_F(Inputs, ADashIsStandardInputPackedOrNot) {
  const std::string expected = shell("spherelab info a.xyz --frame 1 --json").out;
  const std::string facts = expected.substr(expected.find("\"spheres\""));
  for (const char* source : {"cat a.xyz |", "gzip < a.xyz |", "< a.xyz"})
    EXPECT_TRUE(
        contains(shell(fmt::format("{} spherelab info - --frame 1 --json", source)).out, facts));

  EXPECT_EQ(shell("cat a.xyz | spherelab render - --size 8x8 --samples 1 --backend cpu").code, 0);
  EXPECT_EQ(scratch.names(), (std::vector<std::string>{"a.xyz", "stdin.png"}));
  EXPECT_TRUE(contains(shell("true | spherelab info -").err, "standard input is empty"));
}

TEST_F(Inputs, AScenesTopologyIsBesideItAndIsNeverOverwritten) {
  create_directory(scratch.folder() / "run");
  scratch.write("run/names.png", "1\n\nXe 5 5 5\n");
  scratch.write("run/a.csv", "x,y,z\n1,2,3\n");
  scratch.write("run/a.toml", "[particles]\ntopology = 'names.png'\n[[files]]\npath = 'a.csv'\n");
  EXPECT_TRUE(contains(run(scratch, "info run/a.toml").out, "Xe: 1"));
  EXPECT_EQ(run(scratch, "render run/a.toml --size 8x8 -o run/names.png").code, 2);
  EXPECT_EQ(scratch.read("run/names.png"), "1\n\nXe 5 5 5\n");
}

TEST_F(Inputs, WithoutChemfilesItsFormatsSayHowToGetIt) {
  scratch.write("a.mol2", "@<TRIPOS>MOLECULE\nion\n1\n@<TRIPOS>ATOM\n1 Li 0 0 0 Li\n");
  const std::vector<std::string> absent{"SPHERELAB_CHEMFILES=" + scratch.folder().string()};
  const Finished finished = run(scratch, "info a.mol2", absent);
  EXPECT_EQ(finished.code, 3);
  EXPECT_TRUE(contains(finished.err, "scripts/fetch-chemfiles"));
  EXPECT_EQ(run(scratch, "info a.xyz", absent).code, 0);
  EXPECT_TRUE(contains(run(scratch, "doctor", absent).out, "chemfiles cannot be loaded"));
}

}  // namespace
}  // namespace spherelab::test
