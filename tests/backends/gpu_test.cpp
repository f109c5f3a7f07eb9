#include "backends/device/cuda/gpu.h"

#include "backends/compile/occupancy.h"
#include "support/errors.h"
#include "tests/backends/fake_driver.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

constexpr std::size_t kMebibyte = 1U << 20;

class GpuMemory : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(fake.live_handles, 0); }
  static std::shared_ptr<Gpu> open() {
    return std::make_shared<Gpu>(FakeDriver::table(), GpuOptions{});
  }

  FakeDriver fake;
};

TEST_F(GpuMemory, OnlySmallArraysComeFromThePool) {
  const auto gpu = open();
  const Memory small = gpu->allocate(kMebibyte);
  const Memory large = gpu->allocate(300 * kMebibyte);
  EXPECT_EQ(fake.pool_used, kMebibyte);
}

TEST_F(GpuMemory, WhatThePoolHasSpareCountsAsAvailable) {
  const auto gpu = open();
  const std::size_t before = gpu->available_bytes();
  const Memory kept = gpu->allocate(kMebibyte);
  gpu->allocate(2 * kMebibyte);
  EXPECT_EQ(gpu->available_bytes(), before + 2 * kMebibyte);
}

TEST_F(GpuMemory, ThePoolKeepsABoundedSpareHoweverMuchIsInUse) {
  const auto gpu = open();
  std::vector<Memory> arrays;
  while (arrays.size() < 8) arrays.push_back(gpu->allocate(256 * kMebibyte));
  arrays.resize(5);
  gpu->finish();
  EXPECT_EQ(fake.pool_reserved, fake.pool_used + 512 * kMebibyte);
}

TEST_F(GpuMemory, ThePoolIsEmptiedBeforeAnArrayIsRefused) {
  const auto gpu = open();
  gpu->allocate(kMebibyte);
  fake.failures = {{"allocate", CUDA_ERROR_OUT_OF_MEMORY}};
  EXPECT_THROW(gpu->allocate(300 * kMebibyte), DeviceError);
  EXPECT_EQ(fake.pool_reserved, 0);
}

TEST_F(GpuMemory, AGpuWithoutPoolsWorksToo) {
  fake.has_pools = false;
  const Memory array = open()->allocate(kMebibyte);
  EXPECT_EQ(fake.live_handles, 1);
  EXPECT_EQ(fake.pool_reserved, 0);
}

TEST_F(GpuMemory, AnIntegratedGpuCanHaveWhatTheHostCould) {
  EXPECT_EQ(open()->available_bytes(), 5'000'000);
  fake.is_integrated = true;
  const auto gpu = open();
  EXPECT_NO_THROW(gpu->require(100 * kMebibyte, "a scene"));
  EXPECT_LE(gpu->available_bytes(), 8192 * kMebibyte);
}

TEST(Occupancy, TheTableAgreesWithThisGpu) {
  REQUIRE_BACKEND("aot");
  const Driver driver = load_driver();
  const auto asked = [&](CUdevice_attribute which) {
    int value = 0;
    driver.check(driver.get_device_attribute(&value, which, driver.device_at(0)), "describing");
    return value;
  };
  const Multiprocessor room = multiprocessor_of(driver.architecture_of(driver.device_at(0)));
  EXPECT_EQ(room.threads, asked(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR));
  EXPECT_EQ(room.blocks, asked(CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR));
  EXPECT_EQ(room.registers, asked(CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR));
}

}  // namespace
}  // namespace spherelab::test
