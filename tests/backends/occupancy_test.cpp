#include "backends/compile/occupancy.h"

#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

TEST(Occupancy, ABlockIsLargeEnoughToFillAMultiprocessor) {
  EXPECT_EQ(block_for(90, 48), (BlockSize{8, 8}));
  EXPECT_EQ(block_for(75, 48), (BlockSize{8, 8}));
  // It holds only 16 blocks, which at 64 threads each would leave it a third empty.
  EXPECT_EQ(block_for(86, 40), (BlockSize{8, 12}));
  EXPECT_EQ(block_for(86, 57), (BlockSize{8, 8}));
}

TEST(Occupancy, RegistersAreLimitedOnlyWhereThatLetsMoreThreadsRun) {
  const SceneTraits traits = traits_of_scene(completed(small_scene("cloud:4", 8, 8, 1)));
  const auto limit = [&](const char* variant, int architecture) {
    return tuned_for(parse_variant(variant).options, traits, architecture).max_registers;
  };
  EXPECT_LT(limit("nvrtc:specialize:math=fast", 90).value(), 64);
  EXPECT_EQ(limit("nvrtc:specialize:math=fast", 75), 64);
  EXPECT_EQ(limit("nvrtc:specialize:maxregs=32", 75), 32);
  EXPECT_EQ(limit("nvrtc", 90), std::nullopt);
}

TEST(Occupancy, ACrowdGetsNarrowBlocksUnlessOthersAreAskedFor) {
  const auto block = [&](const char* scene, const char* variant) {
    const SceneTraits traits = traits_of_scene(completed(small_scene(scene, 8, 8, 1)));
    return tuned_for(parse_variant(variant).options, traits, 90).block;
  };
  EXPECT_EQ(block("cloud:17", "nvrtc:specialize"), (BlockSize{4, 16}));
  EXPECT_EQ(block("cloud:17", "nvrtc:specialize:block=16x8"), (BlockSize{16, 8}));
  EXPECT_EQ(block("cloud:16", "nvrtc:specialize"), std::nullopt);
}

}  // namespace
}  // namespace spherelab::test
