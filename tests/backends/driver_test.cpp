#include "backends/gpu/gpu_backend.h"
#include "backends/nvrtc/nvrtc_backend.h"
#include "backends/registry/cuda_findings.h"
#include "backends/session/frame.h"
#include "scenes/load/framing.h"
#include "support/build_config.h"
#include "tests/backends/fake_driver.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"
#include "tests/support/user_kernels.h"

namespace spherelab::test {
namespace {

class DriverFaults : public testing::Test {
 protected:
  void TearDown() override { EXPECT_EQ(fake.live_handles, 0); }

  static SceneTraits sketch() { return traits_of_scene(small_scene("classic", 8, 8, 1)); }

  std::unique_ptr<Kernel> prepare(const char* variant, const SceneTraits& traits = sketch()) const {
    const GpuSetting setting{std::make_shared<LazyGpu>(FakeDriver::table, options),
                             Toolchain(cache.folder())};
    Backends backends;
    for (const auto make : {make_aot_backend, make_ptx_backend, make_nvrtc_backend})
      backends.push_back(make(setting));
    return Registry(std::move(backends)).prepare(parse_variant(variant), traits);
  }

  Tally render_on(const char* variant) const {
    Scene scene = small_scene("classic", 8, 8, 1);
    complete_settings(scene);
    const auto kernel = prepare(variant);
    const DeviceScene device_scene(kernel->device(), scene);
    Film film(kernel->device(), 8, 8);
    RenderScheduler scheduler(64);
    return render_frame(*kernel, device_scene, scene.settings, film, scheduler);
  }

  template <class Error>
  testing::AssertionResult fails(const char* variant, std::string_view message) const {
    return refuses<Error>([&] { render_on(variant); }, message);
  }

  template <class Error>
  testing::AssertionResult gives(const char* function, CUresult result, std::string_view message) {
    fake.failures = {{function, result}};
    return fails<Error>("ptx", message) << " (when " << function << " fails)";
  }

  FakeDriver fake;
  GpuOptions options;
  Scratch cache;
};

TEST_F(DriverFaults, NoneByDefault) {
  EXPECT_EQ(render_on("ptx:maxregs=40").kernel_ms, 2);
  EXPECT_TRUE(contains(fake.loaded_image, ".entry spherelab_render"));
  EXPECT_EQ(fake.max_registers, 40);
}

TEST_F(DriverFaults, ThatMakeABackendUnavailableHaveARemedy) {
  EXPECT_TRUE(gives<Unavailable>("init", CUDA_ERROR_NO_DEVICE, "CUDA_VISIBLE_DEVICES"));
  EXPECT_TRUE(gives<Unavailable>("init", CUDA_ERROR_SYSTEM_DRIVER_MISMATCH, "needs a reboot"));
  EXPECT_TRUE(
      gives<Unavailable>("retain_context", CUDA_ERROR_DEVICE_UNAVAILABLE, "another program"));
  EXPECT_TRUE(gives<Unavailable>(
      "load_module", CUDA_ERROR_JIT_COMPILER_NOT_FOUND,
      "backend ptx is unavailable: the driver cannot load libnvidia-ptxjitcompiler"));
  EXPECT_TRUE(
      gives<Unavailable>("load_module", CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "Update the driver"));
}

TEST_F(DriverFaults, AnOldDriverAMissingGpuAndAnOldGpu) {
  fake.version = 11080;
  EXPECT_TRUE(fails<Unavailable>("aot", "the driver is for CUDA 11.8"));
  fake.version = CUDA_VERSION;
  for (const int architecture : {35, 61}) {
    fake.architecture = architecture;
    const std::string reason =
        fmt::format("Fake GPU is sm_{}, and the kernel needs sm_70 or newer", architecture);
    for (const char* backend : {"aot", "ptx", "nvrtc"})
      EXPECT_TRUE(fails<Unavailable>(backend, reason));
    EXPECT_EQ(check_driver(FakeDriver::table).back().obstacle.value().reason, reason);
  }
  fake.architecture = 70;
  if (*build::kArchitectures.begin() > 70) {
    EXPECT_TRUE(fails<Unavailable>("aot", "none for sm_70"));
    EXPECT_TRUE(fails<Unavailable>("ptx", "none for sm_70"));
  }
  if (build::kCudaMajor >= 13) {
    EXPECT_TRUE(fails<Unavailable>("nvrtc", "no longer compiles for sm_70"));
  }
  options.ordinal = 1;
  EXPECT_TRUE(fails<Unavailable>("ptx", "there is no GPU 1; CUDA sees 1"));
}

TEST_F(DriverFaults, InLoadingAreBuildErrors) {
  EXPECT_TRUE(gives<BuildError>("load_module", CUDA_ERROR_INVALID_PTX, "ptxas fatal: fake"));
  EXPECT_TRUE(
      gives<BuildError>("get_function", CUDA_ERROR_NOT_FOUND, "does not define spherelab_render"));
  EXPECT_TRUE(gives<BuildError>("get_global", CUDA_ERROR_NOT_FOUND, "spherelab_params_version"));
  fake.failures.clear();
  fake.params_version = 999;
  EXPECT_TRUE(fails<BuildError>("ptx", "takes version 999 of the parameters"));
}

TEST_F(DriverFaults, InRunningAreDeviceErrors) {
  EXPECT_TRUE(gives<DeviceError>("allocate", CUDA_ERROR_OUT_OF_MEMORY, "and has 5 MB free"));
  for (const char* function :
       {"set_context", "get_memory_info", "allocate", "copy_to_device", "copy_to_host",
        "get_attribute", "launch", "synchronize", "create_event", "record_event", "wait_for_event",
        "time_between_events"}) {
    EXPECT_TRUE(gives<DeviceError>(function, CUDA_ERROR_ILLEGAL_ADDRESS,
                                   "a fake failure (CUDA error 700)"));
  }
}

TEST_F(DriverFaults, ASceneThatCannotFitIsRefusedBeforeAnyAllocation) {
  const auto kernel = prepare("ptx");
  fake.failures = {{"allocate", CUDA_ERROR_ILLEGAL_ADDRESS}};
  EXPECT_TRUE(
      refuses<DeviceError>([&] { DeviceScene(kernel->device(), small_scene("cloud:60", 8, 8, 1)); },
                           "it needs 9 MB for 216000 spheres, and has 5 MB free"));
}

TEST_F(DriverFaults, NvrtcCompilesAgainOnlyForOtherTraits) {
  const auto compiles = [&](const Scene& scene) {
    return prepare("nvrtc:specialize", traits_of_scene(scene))->report().compiled_now;
  };
  Scene scene = small_scene("classic", 8, 8, 1);
  EXPECT_TRUE(compiles(scene));
  scene.settings.render.width = 99;
  scene.settings.camera.eye = {5, 6, 7};
  EXPECT_FALSE(compiles(scene));
  scene.spheres[1].radius = 2;
  EXPECT_TRUE(compiles(scene));
}

TEST_F(DriverFaults, PtxThatIsNewerThanTheDriverIsNotTried) {
  if (build::kCudaMinor == 0)
    GTEST_SKIP() << "no driver of this major version is older than the toolkit";
  fake.version = 1000 * build::kCudaMajor;
  EXPECT_TRUE(fails<Unavailable>("ptx", "the PTX is from CUDA"));
}

TEST_F(DriverFaults, AKernelWithOtherParametersOrForAnotherGpuIsRefused) {
  EXPECT_TRUE(
      gives<BuildError>("load_module", CUDA_ERROR_NO_BINARY_FOR_GPU, "no code for this GPU"));
  fake.failures.clear();
  fake.params_size = 64;
  EXPECT_TRUE(fails<BuildError>("ptx", "its first parameter has 64"));
}

TEST_F(DriverFaults, ALaunchThatNeverEndsTimesOutAndIsNotWaitedFor) {
  options.timeout = 0.01;
  EXPECT_EQ(render_on("ptx").kernel_ms, 2);
  fake.never_finishes = true;
  EXPECT_TRUE(fails<DeviceError>("ptx", "one launch ran for more than 0.01 s"));
  EXPECT_GT(std::exchange(fake.live_handles, 0), 0);
}

TEST_F(DriverFaults, ALongLaunchIsWaitedForAsleep) {
  fake.never_finishes = true;  // To a thread that keeps asking.
  EXPECT_EQ(render_on("ptx").kernel_ms, 2);
  EXPECT_EQ(fake.event_flags, CU_EVENT_BLOCKING_SYNC);
}

TEST_F(DriverFaults, OnlyARecursiveKernelGetsAStack) {
  const std::string variant = "nvrtc:kernel=" + cache.write("k.cu", kernel_with(""));
  EXPECT_EQ(prepare(variant.c_str())->report().log, "");
  EXPECT_EQ(fake.stack_bytes, 0);
  cache.write(
      "k.cu",
      kernel_with("value = f(x);",
                  "__device__ int f(int n) { return n < 2 ? 1 : f(n - 1) ^ f(n / 2) * n; }"));
  EXPECT_TRUE(contains(prepare(variant.c_str())->report().log, "looks recursive"));
  EXPECT_EQ(fake.stack_bytes, 8192);
}

TEST_F(DriverFaults, DoctorListsGpusByAddressOrSaysWhyNot) {
  const std::vector<Finding> findings = check_driver(FakeDriver::table);
  ASSERT_EQ(findings.size(), 2);
  EXPECT_TRUE(contains(findings[1].detail, "8 GiB, at PCI 0000:17:00.0"));
  fake.version = 11080;
  EXPECT_TRUE(contains(check_driver(FakeDriver::table).back().obstacle.value().remedy,
                       "Update the driver"));
}

TEST(DriverRelease, IsReadOnlyFromANameThatHasOne) {
  EXPECT_EQ(release_in("libcuda.so.580.178.04"), "580.178.04");
  EXPECT_EQ(release_in("libcuda.so.550.120"), "550.120");
  for (const char* name : {"libcuda.so.1.1", "libcuda.so.1", "libcuda.so"})
    EXPECT_EQ(release_in(name), "") << name;
}

TEST_F(DriverFaults, ABlockThatDoesNotFitIsRefused) {
  EXPECT_TRUE(fails<InputError>("ptx:block=16x16", "128 threads fit in a block"));
}

TEST_F(DriverFaults, NvrtcCompilesOnceForEachArchitectureAndUsesPtxForAFutureOne) {
  EXPECT_TRUE(prepare("nvrtc")->report().compiled_now);
  EXPECT_FALSE(prepare("nvrtc:block=16x2")->report().compiled_now);
  EXPECT_TRUE(fake.loaded_image.starts_with("\177ELF"));
  fake.architecture = 990;
  EXPECT_TRUE(prepare("nvrtc")->report().compiled_now);
  EXPECT_TRUE(contains(fake.loaded_image, ".entry spherelab_render"));
}

}  // namespace
}  // namespace spherelab::test
