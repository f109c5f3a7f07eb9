#include <set>

#include "backends/compile/kernel_source.h"
#include "backends/compile/nvrtc.h"
#include "support/build_config.h"
#include "support/text/names.h"
#include "support/text/numbers.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"

// What the compilers make of the kernel. None of it needs a GPU.

namespace spherelab::test {
namespace {

/// The fake driver's, so that all tests share one build of the general kernel, which is slow.
constexpr int kArchitecture = std::max(build::kArchitectures);

std::string emit(const std::string& text, CodeKind kind, int architecture = kArchitecture,
                 const SceneTraits& traits = {}) {
  const Variant variant = parse_variant(text);
  return registry().backend_for(variant).emit({kind, architecture}, variant.options, traits).image;
}

GpuCode compile(const std::string& source, const FloatOptions& math) {
  const Nvrtc& nvrtc = Nvrtc::instance();
  const Target oldest{CodeKind::kCubin, std::min(build::kArchitectures)};
  return nvrtc.compile(oldest.kind, {source}, nvrtc.flags(oldest, {math, false, {}, {}}));
}

/// The instructions whose result a GPU is free to round its own way, or that use doubles.
std::set<std::string> loose_instructions(const std::string& ptx) {
  std::set<std::string> found;
  for (const std::string_view line : split(ptx, '\n')) {
    const std::string_view text = trim(line);
    const std::string_view opcode = text.substr(0, text.find_first_of(" \t"));
    const auto has = [&](std::string_view part) { return opcode.find(part) != opcode.npos; };
    const bool may_fuse =
        (opcode.starts_with("add.") || opcode.starts_with("sub.") || opcode.starts_with("mul.")) &&
        has(".f32") && !has(".rn");
    if (may_fuse || has(".approx") || has(".ftz") || has("div.full") || has(".f64"))
      found.emplace(opcode);
  }
  return found;
}

TEST(Nvrtc, CompilesEveryModeToACubinWithoutAWord) {
  // A pipeline's source has all the others in it, so the compiler reads every line.
  const SceneTraits traits = traits_of_scene(small_scene("cornell", 8, 8, 1));
  for (const MathMode& mode : kMathModes) {
    const GpuCode code = compile(kernel_source({}, traits, LineMarks::kWith), mode.options);
    EXPECT_TRUE(code.image.starts_with("\177ELF")) << mode.name;
    EXPECT_TRUE(code.image.find("spherelab_render") != std::string::npos) << mode.name;
    EXPECT_EQ(warnings_in(code.log), "") << mode.name;
    EXPECT_TRUE(resources_in(code.log).spill_bytes.has_value()) << mode.name;
  }
}

TEST(Nvrtc, CompilesTheGeneralKernelToACubinWithoutAWord) {
  const GpuCode code = compile(kernel_source({}, {}, LineMarks::kWith), {});
  EXPECT_TRUE(code.image.starts_with("\177ELF"));
  EXPECT_EQ(warnings_in(code.log), "");
}

TEST(Nvrtc, ErrorsNameTheFileAndLineBeforeJoining) {
  std::string source = kernel_source({}, {}, LineMarks::kWith);
  source.replace(source.find("render_thread(params);"), 6, "broken");
  EXPECT_TRUE(refuses<BuildError>([&] { compile(source, {}); }, "kernels/render.cu(9): error"));
}

TEST(Nvrtc, SpecialisedCodeIsSmallerAndAsStrict) {
  const std::size_t general = emit("nvrtc", CodeKind::kPtx).size();
  std::vector<Scene> scenes{Scene{}};
  for (const char* name : {"classic", "cornell", "weekend", "cloud:5", "flake:5"}) {
    scenes.push_back(small_scene(name, 8, 8, 1));
  }
  for (const Scene& scene : scenes) {
    const SceneTraits traits = traits_of_scene(scene);
    const std::string ptx = emit("nvrtc:specialize", CodeKind::kPtx, kArchitecture, traits);
    EXPECT_LT(ptx.size(), general / 4) << traits.definition();
    EXPECT_EQ(loose_instructions(ptx), std::set<std::string>{}) << traits.definition();
    const KernelOptions options = parse_variant("nvrtc:specialize").options;
    EXPECT_EQ(warnings_in(compile(kernel_source(options, traits, LineMarks::kWith), {}).log), "");
  }
}

TEST(Nvrtc, EveryFloatingPointOptionChangesTheCode) {
  const SceneTraits traits = traits_of_scene(small_scene("weekend", 8, 8, 1));
  std::set<std::string> cubins;
  for (const char* option :
       {"fmad=false", "fmad=true", "ftz=true", "prec-div=false", "prec-sqrt=false"}) {
    const std::string cubin =
        emit(std::string("nvrtc:specialize:") + option, CodeKind::kCubin, kArchitecture, traits);
    EXPECT_TRUE(cubins.insert(cubin).second) << option;
  }
}

TEST(Ptx, StrictCodeLeavesNothingToTheHardware) {
  EXPECT_EQ(loose_instructions(emit("nvrtc", CodeKind::kPtx)), std::set<std::string>{});
  EXPECT_EQ(loose_instructions(emit("lto", CodeKind::kPtx)), std::set<std::string>{});
  for (const int architecture : build::kArchitectures) {
    const std::string ptx = emit("ptx", CodeKind::kPtx, architecture);
    EXPECT_TRUE(contains(ptx, fmt::format(".target sm_{}\n", architecture)));
    EXPECT_EQ(loose_instructions(ptx), std::set<std::string>{}) << architecture;
  }
}

TEST(Ptx, TheOtherModesReallyAreLooser) {
  const SceneTraits traits = traits_of_scene(small_scene("weekend", 8, 8, 1));
  const auto loose = [&](const std::string& variant) {
    return loose_instructions(emit(variant, CodeKind::kPtx, kArchitecture, traits));
  };
  for (const std::string backend : {"ptx", "nvrtc", "lto"}) {
    EXPECT_EQ(loose(backend + ":math=fma"),
              (std::set<std::string>{"add.f32", "mul.f32", "sub.f32"}));
    EXPECT_TRUE(loose(backend + ":math=fast").contains("sqrt.approx.ftz.f32"));
  }
}

TEST(Prebuilt, SaysWhatItDoesNotHave) {
  EXPECT_TRUE(emit("aot", CodeKind::kCubin).starts_with("\177ELF"));
  EXPECT_TRUE(refuses([] { emit("aot", CodeKind::kCubin, 990); }, "none for sm_990"));
  EXPECT_TRUE(refuses([] { emit("nvrtc", CodeKind::kCubin, 990); }, "does not know sm_990"));
  for (const char* backend : {"aot", "ptx", "nvrtc", "lto"})
    EXPECT_TRUE(refuses([&] { emit(backend, CodeKind::kPtx, 61); }, "needs sm_70 or newer"));
  EXPECT_TRUE(refuses([] { emit("aot:specialize", CodeKind::kPtx); }, "nvrtc can specialize"));
  EXPECT_TRUE(refuses([] { emit("ptx", CodeKind::kCubin); }, "ptx has no cubin"));
  EXPECT_TRUE(
      refuses([] { emit("aot:ftz=true", CodeKind::kPtx); }, "only as math=strict, fma or fast"));
  EXPECT_TRUE(
      refuses([] { emit("aot:maxregs=40", CodeKind::kPtx); }, "aot was built with maxregs="));
}

}  // namespace
}  // namespace spherelab::test
