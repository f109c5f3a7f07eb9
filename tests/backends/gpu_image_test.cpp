#include <cuda_occupancy.h>

#include <random>

#include "app/inspect/occupancy.h"
#include "backends/code/cubin.h"
#include "backends/code/image.h"
#include "backends/compile/image_check.h"
#include "backends/compile/occupancy.h"
#include "backends/registry/platform.h"
#include "support/text/names.h"
#include "tests/backends/fake_driver.h"
#include "tests/support/nvcc_scratch.h"

namespace spherelab::test {
namespace {

constexpr const char* kAssortedKernels = R"(
__constant__ float weights[7];
__device__ int calls;
struct Shape { __device__ virtual float hit(float x) const = 0; };
struct Disc : Shape { __device__ float hit(float x) const override { return 3 * x; } };
struct Twins : Shape {
  Shape *a, *b;
  __device__ float hit(float x) const override { return a->hit(x) * b->hit(x + 1); }
};
__device__ __noinline__ float free_odd(float x, int n);
__device__ __noinline__ float free_even(float x, int n) { return n ? x * free_odd(x, n - 1) + 1 : x; }
__device__ __noinline__ float free_odd(float x, int n) { return n ? x / free_even(x, n - 1) : 2; }
__device__ __noinline__ float recursive(float x) {
  float table[50];
  for (int i = 0; i < 50; ++i) table[i] = x * i;
  return table[int(x)];
}
struct Odd { char bytes[13]; };
extern "C" {
__global__ void mutual(float* v, int n) { *v = free_even(*v, n) + weights[n]; ++calls; }
__global__ void make(Shape** s) { s[0] = new Disc; s[1] = new Twins; }
__global__ void dispatch(Shape* s, float* v) { *v = s->hit(*v); }
__global__ void __launch_bounds__(96) plain(float* v, Odd, double) {
  __shared__ float tile[100];
  tile[threadIdx.x] = *v;
  __syncthreads();
  *v = recursive(tile[3]) / v[1];
}
}
)";

class GpuImages : public testing::Test {
 protected:
  std::string built(const std::string& flags, const std::string& source = kAssortedKernels) const {
    scratch.write("k.cu", source);
    scratch.nvcc("@k.cu -o @out " + flags);
    return scratch.read("out");
  }

  static KernelInfo kernel_of(const ImageInfo& info, std::string_view name) {
    return named("kernel", name, info.kernels);
  }

  static void expect_assorted_kernels(const ImageInfo& info) {
    EXPECT_EQ(kernel_of(info, "mutual").unbounded_stack, UnboundedStack::kRecursion);
    EXPECT_EQ(kernel_of(info, "dispatch").unbounded_stack, UnboundedStack::kIndirectCalls);
    EXPECT_EQ(kernel_of(info, "make").unbounded_stack, std::nullopt);
    const KernelInfo plain = kernel_of(info, "plain");
    EXPECT_EQ(plain.unbounded_stack, std::nullopt);
    EXPECT_EQ(plain.parameter_sizes, (std::vector<std::uint32_t>{8, 13, 8}));
    EXPECT_EQ(plain.max_threads, 96);
    EXPECT_EQ(named("variable", "weights", info.variables).size, 28);
    EXPECT_EQ(named("variable", "calls", info.variables).size, 4);
    EXPECT_TRUE(info.unresolved.empty());
  }

  NvccScratch scratch;
};

TEST_F(GpuImages, EveryFormTellsTheSameOfItsKernels) {
  for (const char* flags : {"-ptx -arch=sm_75", "-cubin -arch=sm_75", "-cubin -arch=sm_90a",
                            "-cubin -arch=sm_86 -rdc=true", "-fatbin -arch=sm_80"}) {
    SCOPED_TRACE(flags);
    const std::string image = built(flags);
    expect_assorted_kernels(describe_image(image, 86));
    EXPECT_TRUE(may_recurse(image));
  }
}

TEST_F(GpuImages, ACubinHasItsArchitectureAndResources) {
  for (const std::string architecture : {"sm_75", "sm_90", "sm_90a"}) {
    const ImageInfo info = read_cubin(built("-cubin -maxrregcount=24 -arch=" + architecture));
    EXPECT_EQ(info.architecture.name(), architecture);
    EXPECT_EQ(info.toolkit, build::kCudaMajor * 10 + build::kCudaMinor);
    EXPECT_EQ(kernel_of(info, "mutual").registers, 24);
    EXPECT_GE(kernel_of(info, "plain").stack_bytes, 200);
    EXPECT_EQ(kernel_of(info, "plain").shared_bytes, 400);
  }
}

TEST_F(GpuImages, AFunctionThatIsNotInlinedIsNoRecursion) {
  for (const std::string form : {"-ptx", "-cubin", "-fatbin -Xfatbin=-compress-all"}) {
    EXPECT_FALSE(may_recurse(built(form + " -arch=sm_80", R"(
      __device__ __noinline__ float inner(float x) { return sinf(x) / x; }
      __device__ __noinline__ float outer(float x) { return inner(x) * inner(x + 1); }
      __global__ void k(float* v) { *v = outer(*v) + inner(v[1]); })")))
        << form;
  }
}

TEST_F(GpuImages, OnlyTheKernelThatCallsAMissingFunctionLacksIt) {
  for (const std::string form : {"-ptx", "-cubin"}) {
    const ImageInfo info = describe_image(built(form + " -rdc=true -arch=sm_80", R"(
      extern "C" __device__ float free_energy(float);
      extern "C" __global__ void needy(float* v) { *v = free_energy(*v); }
      extern "C" __global__ void tidy(float* v) { free(v); })"));
    EXPECT_EQ(info.unresolved, std::vector<std::string>{"free_energy"});
    EXPECT_EQ(kernel_of(info, "needy").unresolved, info.unresolved);
    EXPECT_TRUE(kernel_of(info, "tidy").unresolved.empty());
  }
}

TEST_F(GpuImages, AFatbinGivesEachGpuItsBestImage) {
  const std::string fatbin = built(
      "-fatbin -Xfatbin=-compress-all -gencode=arch=compute_80,code=[sm_80,compute_80] "
      "-gencode=arch=compute_86,code=sm_86",
      "__global__ void k() {}");
  for (const auto& [gpu, name] :
       {std::pair(80, "sm_80"), {89, "sm_86"}, {87, "compute_80"}, {90, "compute_80"}}) {
    const ImageInfo info = describe_image(fatbin, gpu);
    EXPECT_EQ(info.architecture.name(info.kind), name);
    EXPECT_EQ(demangled(info.kernels.at(0).name), "k()");
  }
  EXPECT_TRUE(refuses([&] { image_in(fatbin, 75); }, "no code for sm_75; it has sm_80"));
}

TEST_F(GpuImages, DamageIsAnInputErrorOrHarmless) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): a failure must be repeatable.
  for (const std::string form : {"-cubin", "-fatbin -Xfatbin=-compress-all"}) {
    const std::string whole = built(form + " -arch=sm_80");
    EXPECT_TRUE(refuses([&] { describe_image(whole.substr(0, whole.size() / 2), 80); }, "cut off"));
    int refused = 0;
    for (int trial = 0; trial < 500; ++trial) {
      std::string damaged = whole;
      for (int i = 0; i < 16; ++i) damaged[random() % damaged.size()] = static_cast<char>(random());
      try {
        describe_image(damaged, 80);
      } catch (const InputError&) {
        ++refused;
      }
    }
    EXPECT_GT(refused, 0);
  }
}

int blocks_by_toolkit(const KernelInfo& kernel, std::uint32_t threads, int gpu) {
  cudaOccDeviceProp device;
  device.computeMajor = gpu / 10;
  device.computeMinor = gpu % 10;
  device.maxThreadsPerBlock = 1024;
  device.maxThreadsPerMultiprocessor = static_cast<int>(multiprocessor_of(gpu).threads);
  device.regsPerBlock = device.regsPerMultiprocessor = 1 << 16;
  device.warpSize = 32;
  device.numSms = 1;
  device.reservedSharedMemPerBlock = gpu >= 80 ? 1024 : 0;
  device.sharedMemPerBlock = device.sharedMemPerBlockOptin = 48 << 10;
  device.sharedMemPerMultiprocessor = shared_memory_of(gpu);
  cudaOccFuncAttributes function;
  function.maxThreadsPerBlock = 1024;
  function.numRegs = static_cast<int>(kernel.registers);
  function.sharedSizeBytes = kernel.shared_bytes;
  const cudaOccDeviceState state;
  cudaOccResult result{};
  EXPECT_EQ(cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &function, &state,
                                                    static_cast<int>(threads), 0),
            CUDA_OCC_SUCCESS);
  return result.activeBlocksPerMultiprocessor;
}

TEST(KernelOccupancy, AgreesWithTheToolkitsCalculator) {
  std::vector gpus{70, 75, 80, 86, 87, 89, 90};
  if (build::kCudaMajor >= 13) gpus.insert(gpus.end(), {100, 103, 110, 120, 121});
  for (const int gpu : gpus) {
    for (const std::uint32_t threads : {1U, 32U, 64U, 100U, 256U, 768U, 1024U}) {
      for (KernelInfo kernel; (kernel.registers += 7) < 256;) {
        kernel.shared_bytes = kernel.registers % 3 * kernel.registers * 90;
        ASSERT_EQ(occupancy_of(kernel, threads, gpu).blocks,
                  blocks_by_toolkit(kernel, threads, gpu))
            << gpu << ' ' << threads << ' ' << kernel.registers << ' ' << kernel.shared_bytes;
      }
    }
  }
}

TEST(LocalPlatform, IsKnownOfAnOldDriverAndOfOneThatCannotCompile) {
  FakeDriver fake;
  fake.version = 12020;
  Driver driver = FakeDriver::table();
  driver.load_module = [](CUmodule*, const void*, unsigned, CUjit_option*, void**) {
    return CUDA_ERROR_INVALID_PTX;
  };
  const Platform platform = platform_of(driver, 0);
  EXPECT_EQ(platform.gpu, fake.architecture);
  EXPECT_EQ(platform.cuda, 122);
  EXPECT_FALSE(platform.jit_obstacle);
  driver.load_module = [](CUmodule*, const void*, unsigned, CUjit_option*, void**) {
    return CUDA_ERROR_JIT_COMPILER_NOT_FOUND;
  };
  EXPECT_TRUE(contains(platform_of(driver, 0).jit_obstacle.value().reason, "ptxjitcompiler"));
}

}  // namespace
}  // namespace spherelab::test
