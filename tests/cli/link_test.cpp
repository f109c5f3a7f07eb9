#include <nlohmann/json.hpp>

#include "backends/compile/nvcc.h"
#include "support/process/child.h"
#include "tests/support/compiling.h"
#include "tests/support/rendering.h"
#include "tests/support/user_kernels.h"

namespace spherelab::test {
namespace {

class Linking : public WithUserFiles {
 protected:
  Linking() {
    scratch.write("main.cu",
                  kernel_with("value = curve(x, 0.1f);",
                              "#include <cstdint>\n__device__ float curve(uint64_t, float);"));
    scratch.write("curve.cu",
                  "#include <cstdint>\n__device__ float curve(uint64_t n, float x) { return (n * x "
                  "+ 0.3f) / 7.0f; }\n");
  }

  /// Compiles curve.cu as a user's own build would.
  void prebuild(const std::string& output, std::vector<std::string> words) const {
    words.insert(words.begin(), {Nvcc::instance().path(), scratch.folder() / "curve.cu", "-o",
                                 scratch.folder() / output});
    if (const char* host = std::getenv("CUDAHOSTCXX"); host != nullptr && *host != '\0')
      words.push_back(fmt::format("-ccbin={}", host));
    const ChildResult result = run_child(words, {});
    ASSERT_EQ(result.code, 0) << result.err;
  }

  Finished linked(const std::string& flags) const {
    return spherelab("kernel --kernel main.cu " + flags);
  }

  static constexpr const char* kBothForms = "-gencode=arch=compute_75,code=[compute_75,lto_75]";
};

TEST_F(Linking, AMissingFunctionIsNamed) {
  constexpr const char* kName = "curve(unsigned long, float)";
  for (const std::string backend : {"nvrtc", "aot", "lto"}) {
    EXPECT_TRUE(does_not_build("--kernel main.cu --backend=" + backend, kName));
    EXPECT_TRUE(does_not_build("--kernel main.cu --backend=" + backend, "--link"));
  }
  const Finished ptx = linked("--emit ptx");
  EXPECT_TRUE(contains(ptx.err, kName));
  EXPECT_TRUE(contains(ptx.err, "--link"));
}

TEST_F(Linking, SourceIsInlinedWithTheVariantsArithmetic) {
  const std::string strict = linked("--link curve.cu --backend=lto --lineinfo --emit ptx").out;
  EXPECT_FALSE(contains(strict, "call"));
  EXPECT_FALSE(contains(strict, "fma."));
  EXPECT_TRUE(contains(strict, "\"curve.cu\""));
  EXPECT_TRUE(contains(linked("--link curve.cu --backend=lto:fmad=true --emit ptx").out, "fma."));
  scratch.write(
      "curve.cu",
      "__device__ float curve(unsigned long, float x) { return sqrtf(x + threadIdx.x); }");
  EXPECT_TRUE(contains(linked("--link curve.cu --backend=lto --lineinfo --emit ptx").out, "sqrt."));
}

TEST_F(Linking, BothLinkersTakeEachForm) {
  prebuild("curve.o", {"-dc", "--fmad=false", kBothForms});
  prebuild("curve.fatbin", {"-rdc=true", "-fatbin", "--fmad=false", kBothForms});
  prebuild("curve.ptx", {"-rdc=true", "-ptx", "-arch=compute_75"});
  for (const char* backend : {"lto", "aot"}) {
    for (const std::string file : {"curve.cu", "curve.o", "curve.fatbin", "curve.ptx"}) {
      const Finished finished =
          linked(fmt::format("--link {} --backend={} --emit cubin -o out", file, backend));
      EXPECT_EQ(finished.code, 0) << backend << ' ' << file << finished.err;
      const bool lacks_ir = backend == std::string("lto") && file == "curve.ptx";
      EXPECT_EQ(bool{contains(finished.err, lacks_ir ? "curve.ptx has no LTO-IR" : "warning")},
                lacks_ir)
          << finished.err;
    }
  }
}

TEST_F(Linking, AnInputThatWouldMisleadIsCalledOut) {
  prebuild("fast.fatbin",
           {"-rdc=true", "-fatbin", "--ftz=true", "-gencode=arch=compute_80,code=lto_80"});
  EXPECT_TRUE(contains(linked("--link fast.fatbin --backend=lto").err,
                       "fast.fatbin was compiled with --fmad=true --ftz=true, unlike"));
  EXPECT_TRUE(contains(linked("--link fast.fatbin --backend=aot").err, "has only LTO-IR"));
  const std::string whole = scratch.read("fast.fatbin");
  scratch.write("cut.fatbin", whole.substr(0, whole.size() - 16));
  scratch.write("notes.txt", "hello");
  prebuild("whole.o", {"-c", "-arch=sm_75"});
  for (const auto& [flags, message] :
       {std::pair("cut.fatbin", "cut.fatbin is cut off"),
        {"fast.fatbin --arch sm_75", "has code for lto_80, and none that sm_75 can use"},
        {"whole.o", "compile it with nvcc -dc"},
        {"notes.txt", "cannot be linked"}}) {
    EXPECT_TRUE(
        does_not_build(fmt::format("--kernel main.cu --backend=lto --link {}", flags), message));
  }
}

TEST_F(Linking, BothLinkersAreReportedSideBySide) {
  const Finished finished = linked("--link curve.cu --backend=aot,lto");
  EXPECT_EQ(finished.code, 0) << finished.err;
  EXPECT_TRUE(contains(finished.out, "Compiled by nvcc"));
  EXPECT_TRUE(contains(finished.out, "then nvJitLink"));
}

TEST_F(Linking, AShaderMayHaveLinks) {
  scratch.write("s.cu",
                "__device__ float curve(uint64_t, float);\n__device__ Vec3 shade(const "
                "SurfacePoint& p) { return p.color * curve(p.index, 1); }");
  const Finished finished = spherelab("kernel classic --shader s.cu --link curve.cu --backend=lto");
  EXPECT_EQ(finished.code, 0) << finished.err;
}

TEST_F(Linking, BothLinkersDrawTheSamePicture) {
  REQUIRE_BACKEND("lto");
  const Finished both =
      spherelab("diff classic --size 40x30 --kernel main.cu --link curve.cu --backend=aot,lto");
  EXPECT_EQ(both.code, 0) << both.out << both.err;
  const Finished chosen = spherelab("render --size 40x30 --json --kernel main.cu --link curve.cu");
  ASSERT_EQ(chosen.code, 0) << chosen.err;
  const nlohmann::json result = nlohmann::json::parse(chosen.out);
  EXPECT_EQ(result["backend"], "lto");
  EXPECT_NEAR(result["mean"].get<double>(), (19.5 * 0.1 + 0.3) / 7, 1e-4);
}

}  // namespace
}  // namespace spherelab::test
