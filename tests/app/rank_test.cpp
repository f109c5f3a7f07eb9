#include "app/render/rank.h"

#include <cstdlib>
#include <map>

#include "tests/support/errors.h"

namespace spherelab::test {
namespace {

class Ranks : public testing::Test {
 protected:
  void TearDown() override {
    for (const auto& variable : added_) unsetenv(variable.first);
  }

  /// The index, the count and the rank on the node, once these variables are set too.
  std::vector<std::uint32_t> with(const std::map<const char*, const char*>& variables) {
    for (const auto& [name, value] : variables) setenv(name, value, 1);
    added_.insert(variables.begin(), variables.end());
    const Rank rank = rank_from_environment();
    return {rank.shard.index, rank.shard.count, rank.on_node};
  }

 private:
  std::map<const char*, const char*> added_;
};

TEST_F(Ranks, OfCraysMpiexecComeBeforeThoseOfTheSlurmJobAroundIt) {
  EXPECT_EQ(with({{"SLURM_PROCID", "0"}, {"SLURM_STEP_NUM_TASKS", "1"}, {"SLURM_LOCALID", "0"}}),
            (std::vector{0U, 1U, 0U}));
  EXPECT_EQ(with({{"PMI_RANK", "6"}, {"PMI_SIZE", "8"}, {"PMI_LOCAL_RANK", "2"}}),
            (std::vector{6U, 8U, 2U}));
  EXPECT_TRUE(refuses([&] { with({{"PMI_LOCAL_RANK", "8"}}); }, "PMI_LOCAL_RANK"));
}

TEST_F(Ranks, OfMpichHaveAnotherNameOnTheNode) {
  EXPECT_EQ(with({{"PMI_RANK", "5"}, {"PMI_SIZE", "8"}, {"MPI_LOCALRANKID", "1"}}),
            (std::vector{5U, 8U, 1U}));
}

}  // namespace
}  // namespace spherelab::test
