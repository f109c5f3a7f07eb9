#include "backends/compile/nvrtc.h"
#include "support/build_config.h"
#include "tests/support/compiling.h"
#include "tests/support/user_kernels.h"

// What the compilers take of a user's file, and what they say about it.

namespace spherelab::test {
namespace {

class Headers : public WithUserFiles {
 protected:
  /// Compiles a kernel that has `float* v`.
  Finished compile(const std::string& before, const std::string& body,
                   const std::string& flags = "") const {
    scratch.write("k.cu", before + "\n__global__ void k(float* v) {\n" + body + "\n}\n");
    return spherelab("kernel --kernel k.cu --emit ptx " + flags);
  }

  static testing::AssertionResult is_clean(const Finished& finished) {
    if (finished.code == 0 && finished.err.find("warning") == std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << finished.err;
  }
};

TEST_F(Headers, TheToolkitsNeedNoFlags) {
  EXPECT_TRUE(is_clean(compile(R"(#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <math_constants.h>
#include <cstdint>
#include <cub/cub.cuh>)",
                               R"(
  __shared__ cub::WarpReduce<float>::TempStorage room;
  const std::uint64_t rank = cooperative_groups::this_thread_block().thread_rank();
  v[rank] = cub::WarpReduce<float>(room).Sum(__half2float(__float2half(*v)) * CUDART_PI_F);)")));
}

TEST_F(Headers, TheStandardLibraryIsTheSameUnderBothCompilers) {
  for (const char* backend : {"--backend=nvrtc", "--backend=aot"}) {
    EXPECT_TRUE(is_clean(compile(R"(#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>
using namespace std;)",
                                 R"(
  static_assert(is_same_v<decltype(sqrt(*v)), float> && numeric_limits<short>::max() == 32767);
  static_assert(std::clamp(7, 1, 3) == 3 && std::min({4, 2, 3}) == 2 && std::max({4, 5, 3}) == 5);
  const array<float, 2> both{v[0], v[1]};
  *v = make_pair(both[1], static_cast<__int128>(1)).first;)",
                                 backend)))
        << backend;
  }
}

TEST_F(Headers, WhatTheHostsCmathBringsAlongIsThere) {
  EXPECT_TRUE(is_clean(
      compile("#include <cmath>", "*v = std::min(*v, std::numeric_limits<float>::max());")));
}

TEST_F(Headers, HostCodeThatNoKernelUsesDoesNoHarm) {
  EXPECT_TRUE(is_clean(compile(R"(#include <time.h>
#include <iostream>
#include <vector>
inline std::ostream& operator<<(std::ostream& out, float2 a) { return out << a.x << ' ' << a.y; }
__host__ void show(float2 a) { std::cerr << "at " << a << std::endl; })",
                               "*v = 1;")));
}

TEST_F(Headers, AUsersOwnComesBeforeAStandIn) {
  scratch.write("time.h", "#define NOW 3.0f\n");
  EXPECT_TRUE(contains(compile("#include \"time.h\"", "*v = NOW;").out, "1077936128"));
}

TEST_F(Headers, BothStandardsAreTaken) {
  for (const char* backend : {"--backend=nvrtc", "--backend=aot"}) {
    const char* const newer = "template <class T> concept Small = sizeof(T) < 8;";
    EXPECT_EQ(compile(newer, "*v = Small<int>;", backend).code, 0) << backend;
    EXPECT_EQ(compile("struct A { A() = default; int x; };", "*v = A{1}.x;", backend).code, 0);
    const Finished broken = compile(newer, "*v = missing;", backend);
    EXPECT_TRUE(contains(broken.err, "1 error detected in the compilation of \"k.cu\""));
  }
}

TEST_F(Headers, AWholeProgramIsSentToNvcc) {
  scratch.write("all.cu",
                "__global__ void k() {}\nint main() { k<<<1, 1>>>(); cudaDeviceSynchronize(); }\n");
  EXPECT_TRUE(does_not_build("--kernel all.cu --backend=nvrtc", "--backend=aot"));
  EXPECT_EQ(spherelab("kernel --kernel all.cu --backend=aot").code, 0);
}

TEST_F(Headers, OnlyAFileThatWantsThemNeedsTheToolkitOnDisk) {
  const Scratch bare;
  const Nvrtc& nvrtc = Nvrtc::instance();
  const std::string builtins =
      fmt::format("libnvrtc-builtins.so.{}.{}", nvrtc.version().first, nvrtc.version().second);
  create_directory(bare.folder() / "lib");
  create_symlink(nvrtc.path(),
                 bare.folder() / fmt::format("lib/libnvrtc.so.{}", build::kCudaMajor));
  create_symlink(nvrtc.path().parent_path() / builtins, bare.folder() / "lib" / builtins);
  const auto with = [&](const char* header) {
    scratch.write("k.cu", kernel_with("", header));
    return spherelab("kernel --kernel k.cu", {"SPHERELAB_TOOLKIT=" + bare.folder().string()});
  };
  EXPECT_TRUE(is_clean(with("#include <algorithm>\n#include <cuda_runtime.h>")));
  EXPECT_TRUE(contains(with("#include <cuda_fp16.h>").err, "headers were not found"));
}

TEST_F(Headers, LineInformationHasThePathsThatWereTyped) {
  create_directory(scratch.folder() / "my src");
  scratch.write("my src/part.h", "__device__ inline float part(float x) { return x / 3; }\n");
  scratch.write("my src/k.cu",
                kernel_with("value = part(params.film.wants(x));", "#include \"part.h\""));
  create_directory_symlink("my src", scratch.folder() / "a,b");
  for (const char* backend : {"nvrtc", "ptx", "lto"}) {
    const std::string ptx =
        spherelab(
            fmt::format("kernel --kernel a,b/k.cu --lineinfo --emit ptx --backend={}", backend))
            .out;
    for (const char* path : {"\"a,b/k.cu\"", "\"my src/part.h\"", "\"kernels/params_layout.h\""})
      EXPECT_TRUE(contains(ptx, path)) << backend;
    EXPECT_FALSE(contains(ptx, "/spherelab-")) << backend;
    EXPECT_FALSE(contains(ptx, "/dev/null")) << backend;
  }
}

TEST_F(Headers, OnlyTheUsersOwnDoublesGetAWarning) {
  for (const std::string backend : {"--backend=nvrtc", "--backend=aot"}) {
    EXPECT_TRUE(
        is_clean(compile("#include <cstdio>", R"(printf("%f", sinf(*v) + tanf(*v));)", backend)));
    EXPECT_TRUE(contains(compile("", "*v = sinf(*v);\n*v *= 0.1;", backend + " --lineinfo").err,
                         "at k.cu(4)\n"));
  }
}

TEST_F(Headers, AToolkitIsOpenedByItsFolder) {
  const std::string root = Nvrtc::instance().path().parent_path().parent_path();
  EXPECT_TRUE(is_clean(compile("", "*v = 1;", "--backend=nvrtc:toolkit=" + root)));
  EXPECT_TRUE(contains(compile("", "", "--backend=nvrtc:toolkit=nowhere").err, "no such folder"));
  EXPECT_TRUE(contains(compile("", "", "--backend=nvrtc:toolkit=.").err, "gives no libnvrtc.so"));
  EXPECT_TRUE(contains(compile("", "", "--backend=aot:toolkit=.").err, "has no bin/nvcc"));
}

}  // namespace
}  // namespace spherelab::test
