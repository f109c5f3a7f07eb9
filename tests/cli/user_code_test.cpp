#include "backends/compile/user_code.h"

#include <nlohmann/json.hpp>

#include "backends/compile/toolkit.h"
#include "tests/support/compiling.h"
#include "tests/support/rendering.h"
#include "tests/support/user_kernels.h"

namespace spherelab::test {
namespace {

using nlohmann::json;

class UserCodeTest : public WithUserFiles {
 protected:
  json rendered(const std::string& flags) const {
    const Finished finished = spherelab("render --size 40x30 --json " + flags);
    EXPECT_EQ(finished.code, 0) << flags << '\n' << finished.err;
    return json::parse(finished.out);
  }

  void copy_asset(const std::string& name) const {
    copy_file(source_path("assets/" + name),
              scratch.folder() / std::filesystem::path(name).filename());
  }
};

using Compiling = UserCodeTest;

TEST_F(Compiling, ASpecialisedKernelThatCallsSamplePixelWritesItsPixels) {
  scratch.write("k.cu", R"(#include "kernels/entry.h"
#include "kernels/pixel.h"
using namespace spherelab::kernel;
extern "C" __global__ void spherelab_render(const RenderParams params) {
  const PixelWork work{blockIdx.x * blockDim.x + threadIdx.x,
                       params.batch.first_row + blockIdx.y * blockDim.y + threadIdx.y, 0, 1, 1};
  if (work.x >= params.film.width || work.y >= params.film.height) return;
  sample_pixel(params, work, [&](const PixelResult& result) {
    store_pixel(params, work.y * params.film.width + work.x, result.sum);
  });
})");
  const Finished finished =
      spherelab("kernel classic --kernel k.cu --backend=nvrtc:specialize --emit ptx");
  ASSERT_EQ(finished.code, 0) << finished.err;
  EXPECT_TRUE(contains(finished.out, "st.global"));
}

// What a program that began on the CPU brings along.
constexpr const char* kHabits = R"(
#include <math.h>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>
struct Ball {
  float radius;
  Ball(const float& r) : radius(r) {}
};
__device__ float tree(float x, std::uint32_t depth) {
  if (depth == 0 || x == INFINITY || x > FLT_MAX) return pow(x, 3);
  return tree(x + 1, depth - 1) * tree(x, depth - 1) / (1 + std::fmax(x, 0.5f) * sqrt(2.0) * M_PI);
}
)";

TEST_F(Compiling, WhatNvccTakesNvrtcTakesAndWarnsOfWhatDiffers) {
  scratch.write("old.cu", kernel_with("value = tree(value, params.film.width);", kHabits));
  for (const std::string backend : {"aot", "nvrtc"}) {
    const Finished finished = spherelab("kernel --kernel old.cu --backend=" + backend);
    ASSERT_EQ(finished.code, 0) << finished.err;
    EXPECT_TRUE(contains(finished.out, "uses double precision; it looks recursive"));
    if (backend == "aot") continue;
    EXPECT_TRUE(contains(finished.err, "old.cu(13): warning"));
    EXPECT_TRUE(contains(finished.err, "a float under NVRTC and a double under nvcc"));
  }
  EXPECT_TRUE(contains(spherelab("kernel --kernel old.cu --backend=ptx --emit ptx").err,
                       "looks recursive"));
}

TEST_F(Compiling, TheExamplesGiveNoWarning) {
  copy_asset("kernels/minimal.cu");
  std::vector<std::string> all{"--kernel minimal.cu", "--kernel minimal.cu --backend=aot"};
  for (const std::string name : {"normals.cu", "glaze.cu", "ink.cu"}) {
    copy_asset("shaders/" + name);
    all.insert(all.end(), {"weekend --shader " + name, "weekend --backend=lto:shader=" + name});
  }
  for (const std::string& flags : all) {
    const Finished finished = spherelab("kernel " + flags);
    EXPECT_EQ(finished.err, "") << flags;
    EXPECT_TRUE(contains(finished.out, "bytes spilled, no double precision\n"));
  }
}

TEST_F(Compiling, TheEmittedSourceIsAKernelToStartFrom) {
  ASSERT_EQ(spherelab("kernel --backend=nvrtc:specialize --emit source -o mine.cu").code, 0);
  const Finished finished = spherelab("kernel --kernel mine.cu");
  EXPECT_EQ(finished.code, 0);
  EXPECT_EQ(finished.err, "");
}

TEST_F(Compiling, ErrorsNameTheUsersFileAndLine) {
  create_directory(scratch.folder() / "odd$(name),");
  scratch.write("odd$(name),/part.h", "\nfloat broken(;\n");
  scratch.write("main.cu", kernel_with("value = undeclared;", "#include <part.h>"));
  for (const std::string backend : {"aot", "nvrtc"}) {
    EXPECT_TRUE(does_not_build("--kernel main.cu -Iodd$(name), --backend=" + backend,
                               "odd$(name),/part.h(2): error"));
    EXPECT_TRUE(
        does_not_build("--kernel main.cu -Iodd$(name), --backend=" + backend, "main.cu(8): error"));
  }
}

TEST_F(Compiling, MacrosAndIncludedFilesReachTheCodePastTheCache) {
  scratch.write("main.cu", kernel_with("value = A * B;", "#include \"b.h\""));
  for (const std::string backend : {"ptx", "nvrtc"}) {
    const auto ptx = [&](const std::string& a, const std::string& b) {
      scratch.write("b.h", "#define B " + b);
      return spherelab(
                 fmt::format("kernel --emit ptx --kernel main.cu -DA={} --backend={}", a, backend))
          .out;
    };
    EXPECT_TRUE(contains(ptx("2", "1.5f"), "0f40400000"));  // The bits of 3.
    EXPECT_TRUE(contains(ptx("2", "2.5f"), "0f40A00000"));  // 5
    EXPECT_TRUE(contains(ptx("4", "2.5f"), "0f41200000"));  // 10
  }
}

TEST_F(Compiling, AVariantsMacrosAndFlagsReachEveryCompiler) {
  scratch.write("k.cu", "__global__ void k(float* v) { *v = sinf(*v) * A + B; }");
  for (const std::string backend : {"ptx", "nvrtc"}) {
    const auto emitted = [&](const std::string& options) {
      return spherelab(fmt::format("kernel --emit ptx --kernel k.cu -DA=2 -DB=1 --backend={}{}",
                                   backend, options));
    };
    EXPECT_TRUE(contains(emitted(":define=A=3").out, "0f40400000"));
    EXPECT_TRUE(contains(emitted(":define=C=3").err, "your code never mentions C"));
    EXPECT_TRUE(contains(emitted(":flag=-G").out, ", debug"));
    EXPECT_EQ(emitted(":flag=--no-such-flag").code, 4);
    EXPECT_TRUE(contains(emitted(":math=intrinsics").out, "sin.approx.ftz.f32"));
    const std::string refined = emitted(":math=intrinsics:fmad=false:ftz=false").out;
    EXPECT_TRUE(contains(refined, "sin.approx.f32"));
    EXPECT_FALSE(contains(refined, "fma."));
  }
}

TEST_F(Compiling, AFlagThatReplacesAnotherSaysSo) {
  scratch.write("k.cu", kernel_with(""));
  const Finished finished = spherelab("kernel --kernel other.cu --kernel k.cu -DA -DB");
  EXPECT_EQ(finished.code, 0);
  EXPECT_TRUE(
      contains(finished.err, "--kernel is given more than once, and only the last counts: k.cu"));
  EXPECT_FALSE(contains(finished.err, "--define"));
  const Finished twice = spherelab("kernel --kernel k.cu --backend=aot --backend=nvrtc --emit ptx");
  EXPECT_EQ(twice.code, 0) << twice.err;
  EXPECT_TRUE(contains(twice.err, "only the last counts: nvrtc"));
}

TEST_F(Compiling, AWrongEntryPointIsAnError) {
  scratch.write("none.cu", "");
  scratch.write(
      "other.cu",
      "#include \"kernels/entry.h\"\nextern \"C\" __global__ void spherelab_render(int*) {}");
  scratch.write(
      "stale.cu",
      "#include \"kernels/params.h\"\nextern \"C\" __device__ const unsigned "
      "spherelab_params_version = 1;\n"
      "extern \"C\" __global__ void spherelab_render(spherelab::kernel::RenderParams) {}");
  for (const std::string backend : {" --backend=aot", " --backend=nvrtc"}) {
    EXPECT_TRUE(does_not_build("--kernel none.cu" + backend, "none.cu has no entry point"));
    EXPECT_TRUE(does_not_build("--kernel other.cu" + backend, "must take one RenderParams"));
    EXPECT_TRUE(does_not_build("--kernel stale.cu" + backend, "the parameters are now version"));
  }
}

TEST_F(Compiling, AHeaderThatAFlagBringsInIsNeverStale) {
  scratch.write("k.cu", kernel_with("value = B;"));
  for (const auto& [value, bits] : {std::pair("3", "0f40400000"), {"5", "0f40A00000"}}) {
    const std::string header = scratch.write("b.h", fmt::format("#define B {}\n", value));
    EXPECT_TRUE(contains(
        spherelab("kernel --emit ptx --kernel k.cu --backend=nvrtc:flag=--pre-include=" + header)
            .out,
        bits));
  }
}

TEST_F(Compiling, AShaderThatWritesAVariableOfAllPixelsIsWarned) {
  scratch.write("s.cu", R"(float seed;
__device__ Vec3 shade(const SurfacePoint& point) {
  mat2 m = 2 * mat2(1) * 0.5f;
  m *= m;
  const vec2 v = +(m * vec2(point.normal[1], point.uv[0]));
  return vec3(v, v == vec2(0) ? 0.0f : seed += 1);
})");
  for (const std::string backend : {"nvrtc", "lto"}) {
    const Finished finished = spherelab("kernel classic --shader s.cu --backend=" + backend);
    EXPECT_EQ(finished.code, 0) << finished.err;
    EXPECT_TRUE(contains(finished.err, "writes to seed, which all pixels share")) << backend;
  }
}

TEST_F(Compiling, AMisspeltParameterIsAnError) {
  scratch.write("s.cu", R"(__device__ Vec3 shade(const SurfacePoint& point) {
  return vec3(point.parameter("gloss", 0.5, 0, 1));
})");
  const Finished finished = spherelab("kernel --shader s.cu --param glos=1");
  EXPECT_EQ(finished.code, 2);
  EXPECT_TRUE(contains(finished.err, "gloss")) << finished.err;
}

TEST_F(Compiling, AShaderWithAnotherSignatureIsAnError) {
  scratch.write("value.cu", "__device__ Vec3 shade(Vec3 normal) { return normal; }");
  scratch.write("float.cu", "__device__ float shade(const SurfacePoint&) { return 1; }");
  for (const std::string backend : {" --backend=lto", " --backend=nvrtc"}) {
    EXPECT_TRUE(
        does_not_build("classic --shader value.cu" + backend, "A shader must define exactly"));
    EXPECT_TRUE(does_not_build("--shader float.cu" + backend, "float.cu(1): error"));
  }
}

TEST_F(Compiling, ACompiledKernelMustBeWhole) {
  scratch.write("k.cu", kernel_with(""));
  ASSERT_EQ(spherelab("kernel --kernel k.cu --emit cubin -o k.cubin").code, 0);
  EXPECT_EQ(spherelab("kernel --kernel k.cubin").code, 0);
  scratch.write("cut.cubin", scratch.read("k.cubin").substr(0, 900));
  scratch.write("words.ptx", "hello");
  EXPECT_TRUE(does_not_build("--kernel cut.cubin", "cut.cubin is cut off"));
  EXPECT_TRUE(does_not_build("--kernel words.ptx --emit ptx", "is not PTX, a cubin or a fatbin"));
}

TEST_F(Compiling, WhatABackendCannotHonourIsRefused) {
  for (const auto& [flags, message] :
       {std::pair("--backend=cpu --kernel k.cu", "cpu runs only the kernel that was built in"),
        {"--backend=aot --shader s.cu", "a shader needs nvrtc or lto"},
        {"--backend=lto:kernel=k.ptx", "ptx takes a compiled kernel"},
        {"--backend=nvrtc --kernel k.cu --link a.cu", "lto and aot can link"},
        {"--backend=aot:define=N=1", "takes no define or flag"},
        {"--backend=ptx:flag=-Xptxas=-O1 --kernel k.cu", "no flags for ptxas"},
        {"--backend=nvrtc:kernel=k.ptx", "ptx takes a compiled kernel"},
        {"--backend=ptx:kernel=k.cubin:math=fast", "has its arithmetic"},
        {"--backend=aot --lineinfo", "no line information"},
        {"--backend=nvrtc --kernel k.txt", "unknown kernel extension"},
        {"--kernel k.cu --shader s.cu", "cannot go with another"}}) {
    const Finished finished = spherelab(std::string("render ") + flags);
    EXPECT_EQ(finished.code, 2) << flags;
    EXPECT_TRUE(contains(finished.err, message));
  }
}

TEST_F(Compiling, LineInformationReachesTheCodeAndItsDisassembly) {
  scratch.write("k.cu", kernel_with(""));
  EXPECT_TRUE(contains(spherelab("kernel --kernel k.cu --lineinfo --emit ptx").out, ".loc"));
  const Finished sass = spherelab("kernel --kernel k.cu --lineinfo --emit sass");
  if (find_toolkit_program("nvdisasm")) {
    EXPECT_TRUE(contains(sass.out, "k.cu\", line 9"));
  } else {
    EXPECT_TRUE(contains(sass.err, "nvdisasm is not installed"));
  }
}

TEST_F(Compiling, IncludesAreFollowedOnceAndAMacrosOneTurnsTheCacheOff) {
  const std::string main = scratch.write("a.cu", " #  include \"b.h\"\n#include <cmath>\n");
  const std::string part = scratch.write("b.h", "#include \"a.cu\"\n");
  EXPECT_EQ(files_of({main, "", {}, {}}).paths, (std::vector{main, part}));
  EXPECT_TRUE(files_of({main, "", {}, {}}).is_complete);
  for (const char* text :
       {"\xEF\xBB\xBF#include \"b.h\"\r\n", "/* a */ #include /* b */ \"b.h\""}) {
    scratch.write("a.cu", text);
    EXPECT_EQ(files_of({main, "", {}, {}}).paths, (std::vector{main, part})) << text;
  }
  scratch.write("b.h", "#include NAME\n");
  EXPECT_FALSE(files_of({main, "", {}, {}}).is_complete);
}

class Running : public UserCodeTest {
 protected:
  void SetUp() override { require_backend("lto"); }
};

TEST_F(Running, TheMinimalKernelInEveryForm) {
  copy_asset("kernels/minimal.cu");
  const json expected = rendered("weekend --kernel minimal.cu");
  EXPECT_EQ(expected["backend"], "nvrtc");
  EXPECT_NEAR(expected["mean"].get<double>(), 0.35, 0.15);
  const std::string arch =
      " --arch " + std::to_string(registry().device_for({"aot", {}})->info().architecture);
  spherelab("kernel --kernel minimal.cu --emit ptx -o k.ptx" + arch);
  spherelab("kernel --kernel minimal.cu --emit cubin -o k.cubin" + arch);
  for (const std::string variant : {"aot:kernel=minimal.cu", "ptx:kernel=minimal.cu",
                                    "ptx:kernel=k.ptx", "auto:kernel=k.cubin"}) {
    EXPECT_EQ(rendered("weekend --backend=" + variant)["hash"], expected["hash"]) << variant;
  }
}

TEST_F(Running, TheBuiltInKernelAsItIsEmitted) {
  const int architecture = registry().device_for({"aot", {}})->info().architecture;
  for (const std::string flags : {"--backend=aot", "--backend=lto", "weekend --backend=nvrtc"}) {
    spherelab(fmt::format("kernel {} --emit cubin -o k.cubin --arch {}", flags, architecture));
    EXPECT_EQ(rendered("weekend --kernel k.cubin")["hash"],
              rendered("weekend --backend=cpu")["hash"])
        << flags;
  }
  EXPECT_EQ(spherelab("render classic --kernel k.cubin").code, 4);
}

TEST_F(Running, AShaderGivesTheSameBitsCompiledInOrLinked) {
  for (const std::string name : {"normals.cu", "glaze.cu"}) {
    copy_asset("shaders/" + name);
    const json linked = rendered("weekend --backend=lto --shader " + name);
    EXPECT_EQ(rendered("weekend --backend=nvrtc --shader " + name)["hash"], linked["hash"]);
    EXPECT_EQ(rendered("weekend --backend=nvrtc:specialize --shader " + name)["hash"],
              linked["hash"]);
  }
  EXPECT_EQ(rendered("weekend --background 0,0,0 --shader normals.cu")["hash"],
            rendered("weekend --background 0,0,0 --aov normal --backend=cpu")["hash"]);
}

TEST_F(Running, RecursionGetsItsStack) {
  scratch.write("deep.cu", kernel_with("value = sum(params.film.width * 3) - 7259;",
                                       "__device__ __noinline__ int sum(int n) { volatile int "
                                       "own[4] = {n}; return n == 0 ? 0 : sum(n - 1) + own[0]; }"));
  for (const std::string backend : {"aot", "ptx", "nvrtc"}) {
    EXPECT_EQ(rendered("--kernel deep.cu --backend=" + backend)["mean"], 1) << backend;
  }
  EXPECT_TRUE(contains(spherelab("render --size 8x8 --kernel deep.cu").err, "stack of 8192 bytes"));
}

TEST_F(Running, ACompiledKernelWithOtherParametersIsRefused) {
  scratch.write("k.cu", kernel_with(""));
  std::string ptx = spherelab("kernel --kernel k.cu --emit ptx --arch 75").out;
  const std::string size = fmt::format("[{}]", sizeof(kernel::RenderParams));
  scratch.write("k.ptx", ptx.replace(ptx.find(size), size.size(), "[2048]"));
  const Finished finished = spherelab("render --kernel k.ptx");
  EXPECT_EQ(finished.code, 4);
  EXPECT_TRUE(contains(finished.err, "its first parameter has 2048"));
}

using Faulting = UserCodeTest;

TEST_F(Faulting, AFaultOrATimeoutLeavesNoPictureAndSparesOtherVariants) {
  REQUIRE_LEAVE_TO_FAULT();
  REQUIRE_BACKEND("lto");
  for (const auto& [body, message] :
       {std::pair(kIllegalAddress, "illegal memory access"), {kEndlessLoop, "timed out"}}) {
    scratch.write("bad.cu", kernel_with(body));
    const Finished alone = spherelab("render --kernel bad.cu --timeout 1");
    EXPECT_EQ(alone.code, 5);
    EXPECT_TRUE(contains(alone.err, message));
    EXPECT_EQ(scratch.names(), std::vector<std::string>{"bad.cu"});
    for (const std::string command : {"diff", "bench --seconds 0.01"}) {
      const Finished among =
          spherelab(command + " classic --json --timeout 1 --backend=aot,nvrtc:kernel=bad.cu,aot");
      EXPECT_EQ(among.code, 5);
      const json rows = json::parse(among.out)["results"];
      EXPECT_TRUE(contains(rows[rows.size() - 2]["reason"].get<std::string>(), message));
      EXPECT_TRUE(rows.back().contains("hash")) << command << among.out;
    }
  }
}

}  // namespace
}  // namespace spherelab::test
