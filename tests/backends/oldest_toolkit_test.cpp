#include <cstdlib>

#include "backends/compile/jit_link.h"
#include "backends/compile/kernel_source.h"
#include "backends/compile/nvrtc.h"
#include "backends/compile/occupancy.h"
#include "support/build_config.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"
#include "tests/support/user_kernels.h"

// The oldest NVRTC and nvJitLink that the manual claims, whichever toolkit built these tests.
// scripts/check-oldest-toolkit installs them.

namespace spherelab::test {
namespace {

class OldestToolkit : public testing::Test {
 protected:
  static constexpr Target kTuring{CodeKind::kCubin, 75};

  void SetUp() override {
    const char* const folder = std::getenv("SPHERELAB_OLDEST_TOOLKIT");
    if (folder == nullptr) GTEST_SKIP() << "scripts/check-oldest-toolkit runs it";
    const auto open = [&](const char* file) {
      std::string error;
      const auto library = SharedLibrary::open(std::filesystem::path(folder) / file, error);
      if (!library) throw std::runtime_error(error);
      return *library;
    };
    nvrtc = std::make_unique<Nvrtc>(open("cuda_nvrtc/lib/libnvrtc.so.12"));
    linker_library = open("nvjitlink/lib/libnvJitLink.so.12");
  }

  static std::vector<std::string> examples(const std::string& kind) {
    std::vector<std::string> variants;
    for (const auto& file :
         std::filesystem::directory_iterator(source_path("assets/" + kind + "s"))) {
      std::filesystem::path launch = file.path();
      if (file.path().extension() == ".cu" && !exists(launch.replace_extension(".toml")))
        variants.push_back(fmt::format("nvrtc:{}={}", kind, file.path().string()));
    }
    EXPECT_FALSE(variants.empty());
    return variants;
  }

  static SceneTraits traits(const char* scene) {
    return traits_of_scene(small_scene(scene, 8, 8, 1));
  }

  GpuCode compile(CodeKind kind, const Unit& unit, const KernelOptions& options = {}) const {
    return nvrtc->compile(kind, unit, nvrtc->flags({kind, kTuring.architecture}, options));
  }

  static void expect_clean_cubin(const GpuCode& code, const std::string& name) {
    EXPECT_TRUE(code.image.starts_with("\177ELF")) << name;
    EXPECT_NE(code.image.find("spherelab_render"), std::string::npos) << name;
    EXPECT_EQ(warnings_in(code.log), "") << name;
  }

  void expect_to_compile(const std::string& variant, const SceneTraits& scene) const {
    const KernelOptions options =
        tuned_for(parse_variant(variant).options, scene, kTuring.architecture);
    expect_clean_cubin(compile(kTuring.kind, whole_kernel(options, scene), options), variant);
  }

  std::unique_ptr<Nvrtc> nvrtc;
  std::optional<SharedLibrary> linker_library;
};

TEST_F(OldestToolkit, IsKnownForWhatItIs) {
  EXPECT_EQ(nvrtc->name(), "NVRTC 12.0");
  EXPECT_EQ(JitLink(*linker_library, {12, 0}).name(), "nvJitLink 12.0");
  EXPECT_TRUE(refuses<Unavailable>(
      [&] {
        JitLink(*linker_library, {12, 1});
      },
      "is nvJitLink 12.0, which does not match"));
}

TEST_F(OldestToolkit, IsOpenedBesideTheUsualOne) {
  const Scratch scratch;
  const std::string file =
      scratch.write("k.cu", kernel_with("", "#include <algorithm>\n#include <iostream>"));
  const auto compiler = [&](const std::string& toolkit) {
    KernelOptions options;
    options.user.kernel = file;
    options.toolkit = toolkit;
    return registry().find("nvrtc").emit(kTuring, options, {}).compiler;
  };
  const char* const oldest = std::getenv("SPHERELAB_OLDEST_TOOLKIT");
  ASSERT_NE(oldest, nullptr);
  EXPECT_EQ(compiler(oldest), "NVRTC 12.0");
  EXPECT_EQ(compiler(""), fmt::format("NVRTC {}.{}", build::kCudaMajor, build::kCudaMinor));
}

TEST_F(OldestToolkit, CompilesTheKernel) {
  expect_to_compile("nvrtc", {});  // With no traits, it has the code for every scene.
  expect_to_compile("nvrtc:math=fast", traits("weekend"));
  for (const char* scene : {"classic", "cornell", "cloud:5"})
    expect_to_compile("nvrtc:specialize", traits(scene));

  KernelOptions recording;
  recording.records = true;
  expect_clean_cubin(compile(kTuring.kind, whole_kernel(recording, traits("weekend"))), "record");
}

TEST_F(OldestToolkit, CompilesTheExamples) {
  for (const char* kind : {"kernel", "shader"}) {
    for (const std::string& variant : examples(kind)) expect_to_compile(variant, traits("weekend"));
  }
}

TEST_F(OldestToolkit, CompilesTheExamplesThatHaveLaunchFiles) {
  const auto warnings = [&](const std::string& file) {
    KernelOptions options;
    options.user.kernel = source_path("assets/kernels/" + file);
    return warnings_in(compile(kTuring.kind, whole_kernel(options, {}), options).log);
  };
  EXPECT_EQ(warnings("materials.cu"), "");
  EXPECT_TRUE(contains(warnings("rim.cu"), "a float under NVRTC and a double under nvcc"));
}

TEST_F(OldestToolkit, HasTheConstantsOfMathH) {
  const Scratch scratch;
  for (const auto& [name, bits] : {std::pair("INFINITY", 0x7f800000U),
                                   {"HUGE_VALF", 0x7f800000U},
                                   {"HUGE_VAL", 0x7f800000U},
                                   {"NAN", 0x7fc00000U},
                                   {"FLT_MAX", 0x7f7fffffU}}) {
    KernelOptions options;
    options.user.kernel =
        scratch.write("k.cu", kernel_with(fmt::format("constexpr float k = {}; value = k;", name)));
    const GpuCode code = compile(CodeKind::kPtx, whole_kernel(options, {}));
    EXPECT_TRUE(contains(code.image, fmt::format("0f{:08X}", bits))) << name;
    EXPECT_EQ(warnings_in(code.log), "") << name;
  }
}

TEST_F(OldestToolkit, HasPowWithAnIntegerExponent) {
  const Scratch scratch;
  KernelOptions options;
  options.user.kernel = scratch.write(
      "k.cu",
      kernel_with("value = pow(x * value, 3) + std::pow(x * 0.5, 3) + pow(x * value, 0.5f);"));
  EXPECT_TRUE(contains(compile(kTuring.kind, whole_kernel(options, {})).log,
                       "a float under NVRTC and a double under nvcc"));
}

TEST_F(OldestToolkit, LinksTheKernelAndTheExampleShaders) {
  const JitLink linker(*linker_library, nvrtc->version());
  // It cannot read the library that a newer nvcc built in, so NVRTC makes that too.
  const GpuCode library = compile(
      CodeKind::kLtoIr, {"#define SPHERELAB_LINKED\n#include \"kernels/pipelines.cu\"\n", true});
  std::vector<std::string> variants = examples("shader");
  variants.emplace_back("lto");
  for (const std::string& variant : variants) {
    const KernelOptions options = parse_variant(variant).options;
    const GpuCode module = compile(CodeKind::kLtoIr, linked_module(options, traits("weekend")));
    expect_clean_cubin(linker.link(kTuring.kind,
                                   {{"the library", LinkInput::Form::kLtoIr, library.image},
                                    {variant, LinkInput::Form::kLtoIr, module.image}},
                                   linker.flags(kTuring, options)),
                       variant);
  }
}

}  // namespace
}  // namespace spherelab::test
