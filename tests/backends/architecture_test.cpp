#include "backends/device/architecture.h"

#include <gtest/gtest.h>

#include <array>

namespace spherelab::test {
namespace {

TEST(Architecture, MachineCodeRunsOnLaterGpusOfItsGeneration) {
  constexpr std::array kBuilt{75, 80, 86, 100, 120};
  EXPECT_EQ(cubin_for(80, kBuilt), 80);
  EXPECT_EQ(cubin_for(89, kBuilt), 86);
  EXPECT_EQ(cubin_for(121, kBuilt), 120);
  EXPECT_EQ(cubin_for(70, kBuilt), std::nullopt);
  EXPECT_EQ(cubin_for(90, kBuilt), std::nullopt);
}

TEST(Architecture, ATegraSharesMachineCodeWithNoOtherGpu) {
  constexpr std::array kDesktops{70, 80, 86, 100};
  for (const int tegra : {72, 87, 101}) EXPECT_EQ(cubin_for(tegra, kDesktops), std::nullopt);
  constexpr std::array kMixed{80, 87, 100, 101};
  EXPECT_EQ(cubin_for(87, kMixed), 87);
  EXPECT_EQ(cubin_for(89, kMixed), 80);
  EXPECT_EQ(cubin_for(103, kMixed), 100);
}

}  // namespace
}  // namespace spherelab::test
