#include <set>

#include "backends/code/image.h"
#include "backends/launch/signatures.h"
#include "backends/session/session.h"
#include "support/image/metrics.h"
#include "support/image/summary.h"
#include "tests/backends/fake_driver.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"

namespace spherelab::test {
namespace {

constexpr std::string_view kOwnKernels = R"(
namespace demo {
__constant__ float gain[2];
__device__ int frames;
template <int N> __global__ void fill(int* counts, int value) { counts[threadIdx.x] = value * N; }
template __global__ void fill<2>(int*, int);
__global__ void twin(int*) {}
__global__ void twin(float*) {}
}
struct Pair { int a, b; };
extern "C" __global__ void __launch_bounds__(64) draw(float* grey, int width, float bias, Pair pair, int* counts) {
  extern __shared__ float scratch[];
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x >= width) return;
  scratch[20000 + threadIdx.x] = bias;
  const int frames = x == 0 ? demo::frames++ : 0;
  grey[x] += counts[x]++ * demo::gain[1] + scratch[20000 + threadIdx.x] + pair.b + frames;
}
)";

constexpr std::string_view kOwnLaunch = R"(source = "own.cu"
picture = { pixel = "float y" }
buffers.counts.bytes = "4 * width"
constants.gain.values = "float 0, 10"
[[setup]]
kernel = "fill<2>"
threads = "width"
arguments = ["counts", "int seed"]
[render]
kernel = "draw"
threads = "width"
shared = 81000
arguments = ["picture", "int width", "float samples / 8", ["int 0", "int 100"], "counts"]
)";

class Launching : public testing::Test {
 protected:
  Variant variant_with(const Registry& backends, std::string backend, const std::string& from = "",
                       const std::string& to = "") const {
    std::string launch(kOwnLaunch);
    scratch.write("own.cu", kOwnKernels);
    backend +=
        ":launch=" + scratch.write("own.toml", launch.replace(launch.find(from), from.size(), to));
    return backends.resolve(parse_variant(backend));
  }

  Scratch scratch;
};

TEST_F(Launching, ArgumentsThatDoNotMatchAreRefusedBeforeAnyLaunch) {
  FakeDriver fake;
  fake.failures["launch"] = CUDA_ERROR_LAUNCH_FAILED;
  const Registry backends = FakeDriver::registry();
  for (const auto& mistake : std::vector<std::array<std::string, 3>>{
           {", \"counts\"]", "]", "own.toml:10: draw takes 5 arguments, not 4"},
           {"int width", "float width", "argument 2 of draw must be an integer"},
           {"int width", "long width", "of 4 bytes, and is given an integer of 8"},
           {"float samples", "int samples", "argument 3 of draw must be a floating-point number"},
           {"\"int 0\", ", "", "argument 4 of draw must be 8 bytes"},
           {"[\"picture\"", "[\"long 0\"", "argument 1 of draw must be a buffer"},
           {"[\"counts\"", "[\"long 0\"",
            "argument 1 of void demo::fill<2>(int*, int) must be a buffer"},
           {"\"draw\"", "\"paint\"", "has no kernel \"paint\"; it has "},
           {"fill<2>", "twin", "twin could be demo::twin("},
           {"constants.gain", "constants.loss", "has no variable \"loss\""}}) {
    for (const std::string backend : {"nvrtc", "ptx"}) {
      EXPECT_TRUE(refuses(
          [&] { backends.prepare(variant_with(backends, backend, mistake[0], mistake[1]), {}); },
          mistake[2]))
          << backend;
    }
  }
}

TEST_F(Launching, TheExamplesMatchTheirKernels) {
  for (const std::string name : {"materials", "rim"}) {
    const std::string launch = source_path("assets/kernels/" + name + ".toml");
    const Variant variant = registry().completed(parse_variant("nvrtc:launch=" + launch));
    const GpuCode code =
        registry().backend_for(variant).emit({CodeKind::kCubin, 90}, variant.options, {});
    EXPECT_TRUE(matched_to(describe_image(code.image), Ptx(code.ptx), read_launch_file(launch))
                    .render.front()
                    .kernel.starts_with("_Z"));
  }
}

TEST_F(Launching, EveryPictureStartsFromWhatTheSetupLeft) {
  REQUIRE_BACKEND("lto");
  for (const std::string backend : {"aot", "ptx", "nvrtc", "nvrtc:block=8x4"}) {
    Session session(registry(), completed(small_scene("classic", 40, 1, 4)));
    const Variant variant = variant_with(registry(), backend);
    for (const std::uint32_t seed : {3U, 3U, 5U}) {
      session.scene().settings.render.seed = seed;
      const Image image = session.picture(variant).image;
      EXPECT_EQ(image.at(0, 0).red, seed * 20 + 100.5) << backend;
      EXPECT_EQ(image.at(39, 0).blue, seed * 20 + 100.5) << backend;
    }
    EXPECT_EQ(session.picture(variant, {.first_sample = 1, .end_sample = 2}).image.at(0, 0).red,
              200.25);
  }
  Session session(registry(), completed(small_scene("classic", 40, 1, 4)));
  EXPECT_TRUE(
      refuses([&] { session.picture(variant_with(registry(), "nvrtc:block=16x8")); }, "allow 64"));
  EXPECT_TRUE(
      refuses([&] { session.picture(variant_with(registry(), "ptx", "0, 10", "0, 10, 2")); },
              "has room for 8 bytes, and is given 12"));
}

TEST_F(Launching, TheExampleWithVirtualFunctionsDrawsTheSceneAsTheBuiltInKernelDoes) {
  REQUIRE_BACKEND("lto");
  Session session(registry(), completed(small_scene("weekend", 96, 54, 256)));
  session.scene().settings.camera.lens_radius = 0;
  const Image built_in = session.picture(parse_variant("aot")).image;
  std::set<std::string> hashes;
  for (const std::string backend : {"aot", "ptx", "nvrtc"}) {
    const Image image =
        session
            .picture(registry().resolve(parse_variant(
                backend + ":launch=" + source_path("assets/kernels/materials.toml").string())))
            .image;
    EXPECT_LT(compare(built_in, image, {}, {1, 1}).rmse, 0.03) << backend;
    hashes.insert(hash_of(image));
  }
  EXPECT_EQ(hashes.size(), 1);
}

TEST_F(Launching, KernelFindsWhatARunWouldWithNoGpu) {
  for (const auto& mistake : std::vector<std::array<std::string, 3>>{
           {"0, 10", "0, 10, 2", "has room for 8 bytes"},
           {"int width", "int width / 7", "gives 5.7"},
           {"4 * width", "-4", "own.toml:3: bytes gives -4"},
           {"bytes = \"4 * width\"", "file = 'absent.bin'", "absent.bin"},
           {"\"width\"\nshared", "[1, 1]\nblock = [16, 8]\nshared",
            "__launch_bounds__ allow 64"}}) {
    variant_with(registry(), "nvrtc", mistake[0], mistake[1]);
    const Finished finished = run(scratch, "kernel classic --size 40x1 --launch own.toml");
    EXPECT_EQ(finished.code, 2);
    EXPECT_TRUE(contains(finished.err, mistake[2]));
  }
  variant_with(registry(), "nvrtc");
  EXPECT_EQ(run(scratch, "kernel classic --size 40x1 --launch own.toml").code, 0);
  EXPECT_TRUE(contains(run(scratch, "kernel own.cu").err, "write --kernel own.cu"));
}

}  // namespace
}  // namespace spherelab::test
