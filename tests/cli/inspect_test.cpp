#include <nlohmann/json.hpp>

#include "tests/support/nvcc_scratch.h"
#include "tests/support/program.h"

namespace spherelab::test {
namespace {

class Inspecting : public testing::Test {
 protected:
  Inspecting() {
    scratch.write("a.cu", "__global__ void first(float* v) { *v = 1; }");
    scratch.write("b.cu",
                  "extern \"C\" __global__ void second(float* v) { *v = 2; }\nint main() {}");
  }

  Finished spherelab(const std::string& words) const {
    return run(scratch, words,
               {"CUDA_VISIBLE_DEVICES=", "SPHERELAB_CACHE_DIR=" + cache.folder().string()});
  }

  nlohmann::json json_of(const std::string& words) const {
    const Finished finished = spherelab(words + " --json");
    EXPECT_EQ(finished.code, 0) << words << '\n' << finished.err;
    return nlohmann::json::parse(finished.out);
  }

  testing::AssertionResult has_verdict(const std::string& words, bool loads,
                                       std::string_view part) const {
    const nlohmann::json report = json_of("inspect " + words);
    if (report["loads"] != loads) return testing::AssertionFailure() << report["reason"];
    return contains(report["reason"].get<std::string>(), part);
  }

  testing::AssertionResult fails(const std::string& words, int code, std::string_view part) const {
    const Finished finished = spherelab(words);
    if (finished.code != code)
      return testing::AssertionFailure() << finished.code << ": " << finished.err;
    return contains(finished.err, part);
  }

  NvccScratch scratch;
  Scratch cache;
};

TEST_F(Inspecting, AProgramAndALibraryWhoseFilesDiffer) {
  scratch.nvcc("-c @a.cu -o @a.o -gencode=arch=compute_75,code=sm_75");
  scratch.nvcc("-c @b.cu -o @b.o -arch=sm_75");
  scratch.nvcc("-lib @a.o @b.o -o @both.a");
  scratch.nvcc("@a.o @b.o -o @program -arch=sm_75");
  const nlohmann::json images = json_of("inspect b.o")["images"];
  ASSERT_EQ(images.size(), 2);
  EXPECT_EQ((std::set{images[0]["kind"], images[1]["kind"]}),
            (std::set<nlohmann::json>{"cubin", "ptx"}));
  EXPECT_EQ(images[1]["arch"], "sm_75");
  EXPECT_EQ(images[0]["kernels"], nlohmann::json::array({"second"}));
  EXPECT_EQ(images[1]["kernels"], images[0]["kernels"]);
  EXPECT_TRUE(json_of("inspect program")["loads"].is_null());
  EXPECT_TRUE(has_verdict("b.o --arch sm_86", true, "JIT"));
  EXPECT_TRUE(has_verdict("program --arch 7.5", true, "machine code"));
  EXPECT_TRUE(
      has_verdict("program --arch sm_75 --driver 470.82", false, "driver is for CUDA 11.4"));
  EXPECT_TRUE(has_verdict("program --arch sm_86", false, "first(float*) cannot be launched"));
  EXPECT_TRUE(has_verdict("both.a --arch sm_86", false, "(a.o)"));
  EXPECT_TRUE(contains(spherelab("inspect program").out, "executable with 2 kernels"));

  for (const std::string name : {"program", "both.a"}) {
    scratch.write("cut", scratch.read(name).substr(0, 3000));
    EXPECT_TRUE(fails("inspect cut", 2, "damaged"));
  }
  EXPECT_TRUE(fails("inspect a.cu", 2, "spherelab kernel --kernel"));
  EXPECT_TRUE(fails("inspect none", 2, "cannot read none"));
  EXPECT_TRUE(fails("inspect program --arch ampere", 2, "--arch must be like"));
}

TEST_F(Inspecting, RelocatableCodeLoadsOnceItIsLinked) {
  scratch.nvcc("-dc @b.cu -o @b.o -arch=sm_75");
  scratch.nvcc("@b.o -o @program -arch=sm_75");
  scratch.nvcc("-dc @a.cu -o @lto.o -gencode=arch=compute_75,code=lto_75");
  EXPECT_TRUE(has_verdict("b.o --arch sm_75", false, "not yet linked"));
  EXPECT_TRUE(has_verdict("lto.o --arch sm_75", false, "LTO-IR"));
  EXPECT_TRUE(has_verdict("program --arch sm_75", true, "machine code"));
  EXPECT_TRUE(has_verdict("program --arch sm_90", true, "compiles and links"));
}

TEST_F(Inspecting, AnExportedStubWithItsOwnRuntimeIsATrap) {
  const std::string library =
      std::string("-shared -Xcompiler=-fPIC @a.cu -o @a.so -arch=sm_75") +
      (build::kCudaMajor >= 13 ? " -device-entity-has-hidden-visibility=false" : "");
  scratch.nvcc(library);
  EXPECT_TRUE(contains(spherelab("inspect a.so").out, "exports the host stub of first(float*)"));
  scratch.nvcc(library + " -cudart=shared");
  EXPECT_TRUE(json_of("inspect a.so")["warnings"].empty());
}

TEST_F(Inspecting, CodeIsFoundAmongOtherData) {
  scratch.nvcc("-cubin @a.cu -o @a.cubin -arch=sm_80");
  scratch.nvcc("-ptx @b.cu -o @b.ptx -arch=sm_86");
  scratch.write("blob", std::string("MZ\0\177ELF\2\1\1", 10) + scratch.read("a.cubin") +
                            scratch.read("b.ptx"));
  EXPECT_EQ(json_of("inspect blob")["images"].size(), 2);
  EXPECT_TRUE(has_verdict("blob --arch sm_90", true, "compute_86"));
  EXPECT_TRUE(has_verdict("a.cubin --arch sm_90", false, "only for sm_80"));
  EXPECT_TRUE(has_verdict("b.ptx --arch sm_80", false, "older GPU"));
}

using KernelReports = Inspecting;

TEST_F(KernelReports, CoverSourceAndEveryCompiledForm) {
  scratch.write("k.cu", R"(template <int N> __global__ void __launch_bounds__(128) tiled(float* v) {
  __shared__ float tile[N];
  tile[threadIdx.x] = *v;
  __syncthreads();
  *v = tile[int(v[1])];
}
template __global__ void tiled<10000>(float*);)");
  scratch.nvcc("-cubin @k.cu -o @k.cubin -arch=sm_75");
  scratch.nvcc("-ptx @k.cu -o @k.ptx -arch=sm_75");
  scratch.nvcc("-fatbin @k.cu -o @k.fatbin -gencode=arch=compute_80,code=sm_80");
  for (const auto& [flags, architecture, blocks] : {std::tuple("k.cu --arch sm_90a", "sm_90a", 5),
                                                    {"k.cu --backend=ptx", "sm_90", 5},
                                                    {"k.cubin", "sm_75", 1},
                                                    {"k.ptx", "sm_90", 5},
                                                    {"k.fatbin", "sm_80", 4},
                                                    {"k.fatbin --arch sm_86", "sm_86", 2}}) {
    const nlohmann::json report = json_of(std::string("kernel --kernel ") + flags);
    EXPECT_EQ(report["arch"], architecture) << flags;
    EXPECT_TRUE(report["compiler"].is_string()) << flags;
    const nlohmann::json& kernel = report["kernels"].at(0);
    EXPECT_EQ(kernel["name"], "void tiled<10000>(float*)");
    EXPECT_EQ(kernel["shared_bytes"], 40000);
    EXPECT_EQ(kernel["occupancy"]["blocks"], blocks) << flags;
    EXPECT_EQ(kernel["occupancy"]["limit"], "shared memory");
  }
  EXPECT_TRUE(
      fails("kernel --kernel k.cubin --arch sm_90", 4, "for sm_75, which does not run on sm_90"));
  EXPECT_TRUE(fails("kernel --kernel k.cu --backend=nvrtc:block=16x16", 2, "__launch_bounds__"));
  EXPECT_EQ(spherelab("kernel --kernel k.cu --backend=nvrtc:block=16x8").code, 0);
}

TEST_F(KernelReports, CountACalleesSpillsAndNameWhatIsMissing) {
  scratch.write("k.cu", R"(__device__ __noinline__ float tree(float x, int n) {
  return n < 2 ? x : tree(x + 1, n - 1) * tree(x * 3, n - 2);
}
extern "C" __global__ void deep(float* v, int n) { *v = tree(*v, n); }
extern "C" __global__ void flat(float* v) { *v = 1; })");
  const nlohmann::json kernels = json_of("kernel --kernel k.cu")["kernels"];
  EXPECT_GT(kernels.at(0)["spill_bytes"], 0);
  EXPECT_GT(kernels[0]["stack_bytes"], 0);
  EXPECT_EQ(kernels[0]["unbounded_stack"], "recursion");
  EXPECT_EQ(kernels.at(1)["spill_bytes"], 0);
  EXPECT_TRUE(kernels[1]["unbounded_stack"].is_null());

  scratch.write("e.cu",
                "__device__ float curve(float);\n__global__ void k(float* v) { *v = curve(*v); }");
  scratch.nvcc("-ptx -rdc=true @e.cu -o @e.ptx");
  EXPECT_TRUE(contains(spherelab("kernel --kernel e.ptx").out,
                       "calls curve(float), which nothing defines"));
}

TEST_F(KernelReports, NameTheLinesThatDifferOrUseDoubles) {
  scratch.write("k.cu", R"(__global__ void k(float* v) {
  v[0] = v[1] * v[2] + v[3];
  v[4] = pow(v[5], 3);
  v[6] = v[7] * 0.1;
})");
  const auto first_line = [&](const std::string& variants) {
    return json_of("kernel --kernel k.cu --backend=" + variants)["lines"].at(0);
  };
  EXPECT_EQ(first_line("aot,nvrtc")["text"], "v[4] = pow(v[5], 3);");
  const nlohmann::json lines =
      json_of("kernel --kernel k.cu --backend=nvrtc,nvrtc:fmad=true")["lines"];
  const auto fused =
      std::ranges::find(lines, 2, [](const auto& it) { return it["line"].template get<int>(); });
  ASSERT_NE(fused, lines.end());
  EXPECT_EQ((*fused)["fused"], nlohmann::json::array({0, 1}));
  EXPECT_TRUE(json_of("kernel --kernel k.cu --backend=aot,ptx")["lines"].empty());
  EXPECT_TRUE(contains(spherelab("kernel --kernel k.cu").out, "k.cu:4  v[6] = v[7] * 0.1;"));
  EXPECT_TRUE(fails("kernel --kernel k.cu --backend=aot,nvrtc --emit ptx", 2, "one variant"));
}

}  // namespace
}  // namespace spherelab::test
