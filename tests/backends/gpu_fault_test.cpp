#include "tests/backends/fake_gpu.h"
#include "tests/support/errors.h"
#include "tests/support/user_kernels.h"

// What follows a kernel's fault, without doing that to a real GPU.

namespace spherelab::test {
namespace {

class KernelFault : public OnAFakeGpu {
 protected:
  void SetUp() override { fake.faulty_text = "faulty_kernel"; }

  std::string good = "nvrtc:kernel=" + code.write("good.cu", kernel_with(""));
  std::string bad =
      "nvrtc:kernel=" +
      code.write("bad.cu", kernel_with("faulty_kernel = 1;", "__device__ int faulty_kernel;"));
};

TEST_F(KernelFault, LeavesNoPictureAndFreesEverything) {
  const Failure failure = attempt([&] { render_picture(bad); }).value();
  EXPECT_EQ(failure.code, ExitCode::kDeviceFailed);
  EXPECT_EQ(failure.message,
            "the GPU failed while running the kernel: a fake failure (CUDA error 700)");
  EXPECT_TRUE(pictures.names().empty());
  EXPECT_EQ(fake.live_handles, 0);
}

TEST_F(KernelFault, FailsWhatComesAfterItAndIsNotHiddenByAuto) {
  render_picture(good);
  EXPECT_EQ(pictures.names(), std::vector<std::string>{"a.png"});
  const std::string left_to_auto = "auto" + bad.substr(bad.find(':'));
  EXPECT_TRUE(refuses<DeviceError>([&] { render_picture(left_to_auto); }, "running the kernel"));
  EXPECT_TRUE(refuses<DeviceError>([&] { render_picture(good); }, "CUDA error 700"));
}

TEST_F(KernelFault, ATimeoutLeavesNoPictureAndTheGpuIsLeftAlone) {
  fake.never_finishes = true;
  EXPECT_TRUE(refuses<DeviceError>([&] { render_picture(good); }, "timed out"));
  EXPECT_TRUE(pictures.names().empty());
  EXPECT_TRUE(refuses<DeviceError>([&] { render_picture(good); }, "still running a kernel"));
}

TEST_F(KernelFault, IsBlamedOnItsVariantInTheViewer) {
  EXPECT_TRUE(refuses<DeviceError>([&] { view({good, bad, "cpu"}); }, "CUDA error 700"));
  EXPECT_EQ(activity.variant, 2);
}

TEST_F(KernelFault, ATimeoutIsBlamedOnItsVariantInTheViewer) {
  fake.never_finishes = true;
  EXPECT_TRUE(refuses<DeviceError>([&] { view({"cpu", good}); }, "timed out"));
  EXPECT_EQ(activity.variant, 2);
}

}  // namespace
}  // namespace spherelab::test
