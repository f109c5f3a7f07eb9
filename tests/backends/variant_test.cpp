#include "backends/cpu/cpu_backend.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

TEST(Variant, HasOneNameForEachMeaning) {
  for (const auto& [text, name] :
       {std::pair("nvrtc:math=strict", "nvrtc"),
        {"aot:math=fast", "aot:math=fast"},
        {"nvrtc:fmad=true", "nvrtc:math=fma"},
        {"nvrtc:math=fast:intrinsics", "nvrtc:math=intrinsics"},
        {"nvrtc:flag=--use_fast_math", "nvrtc:math=intrinsics"},
        {"nvrtc:flag=-fmad=true:flag=-maxrregcount 40", "nvrtc:math=fma:maxregs=40"},
        {"nvrtc:flag=-G:flag=-DB:define=A=2", "nvrtc:define=A=2:define=B=1:flag=-G"},
        {R"(nvrtc:define=P=a\:\:b{1\,2})", R"(nvrtc:define=P=a\:\:b{1\,2})"},
        {"lto:link=b:launch=l:link=a:kernel=k:toolkit=t",
         "lto:toolkit=t:kernel=k:launch=l:link=b:link=a"},
        {"nvrtc:maxregs=40:ftz=true:block=16X8", "nvrtc:ftz=true:block=16x8:maxregs=40"},
        {"nvrtc:ftz=false:math=fast", "nvrtc:fmad=true:prec-div=false:prec-sqrt=false"}}) {
    EXPECT_EQ(parse_variant(text).name(), name);
    EXPECT_EQ(parse_variant(name), parse_variant(text));
  }
}

TEST(Variant, MistakesAreNamed) {
  for (const auto& mistake : {std::pair("nvrtc:mth=fast", R"(did you mean "math"?)"),
                              {"nvrtc:math=quick", "expected strict, fma, fast or intrinsics"},
                              {"nvrtc:define=2x", "define needs a macro's name"},
                              {"nvrtc:define=N=1:define=N=2", "the macro N is given twice"},
                              {"nvrtc:flag=O3", "flag needs a compiler's flag"},
                              {"nvrtc:fmad=true:flag=--fmad=false", "fmad is given twice"},
                              {"nvrtc:launch=a.toml", "cannot read a.toml"},
                              {"lto:link=a.cu", "nothing to link to"},
                              {"cpu:define=N=1", "cpu runs only the kernel that was built in"},
                              {"nvrtc:math", "math needs a value"},
                              {"nvrtc:ftz=1", "expected false or true"},
                              {"nvrtc:ftz=true:ftz=false", "ftz is given twice"},
                              {"nvrtc:block=7x7", "whole warps"},
                              {"nvrtc:block=64x64", "at most 1024"},
                              {"nvrtc:maxregs=3", "from 24 to 255"},
                              {"nvtrc", R"(did you mean "nvrtc"?)"},
                              {"cpu:math=fast", "cpu has only math=strict"},
                              {"cpu:block=8x8", "cpu has no blocks"}}) {
    EXPECT_TRUE(refuses([&] { registry().check(parse_variant(mistake.first)); }, mistake.second));
  }
}

TEST(Variant, EachMacroAndFlagDiffersByItself) {
  const KernelOptions a = parse_variant("nvrtc:define=A=1:define=B=1:flag=-y:flag=-z").options;
  const KernelOptions b =
      parse_variant("nvrtc:intrinsics:define=A=2:define=B=1:define=C:flag=-x:flag=-y:toolkit=t")
          .options;
  const std::vector<std::string> names = differing_options(a, b);
  EXPECT_EQ(names, (std::vector<std::string>{"intrinsics", "toolkit", "define=A", "define=C",
                                             "flag=-x", "flag=-z"}));
  KernelOptions moved = a;
  for (const std::string& name : names) {
    moved = with_option_of(moved, name, b);
    EXPECT_EQ(differing_options(a, with_option_of(a, name, b)), std::vector{name});
  }
  EXPECT_EQ(moved, b);
}

TEST(Variant, OnlyItsBlockLimitsTheRegistersOfAUsersKernel) {
  const auto limit = [](const char* text) { return register_limit(parse_variant(text).options); };
  EXPECT_EQ(limit("nvrtc"), 64);
  EXPECT_EQ(limit("nvrtc:kernel=k.cu"), std::nullopt);
  EXPECT_EQ(limit("nvrtc:kernel=k.cu:block=16x16"), std::nullopt);
  EXPECT_EQ(limit("nvrtc:kernel=k.cu:block=32x9"), 168);
  EXPECT_EQ(limit("nvrtc:kernel=k.cu:block=32x32"), 64);
  EXPECT_EQ(limit("nvrtc:kernel=k.cu:maxregs=40"), 40);
}

class BrokenBackend final : public Backend {
 public:
  std::string_view name() const override { return "broken"; }
  std::optional<std::string> objection(const KernelOptions& /*options*/) const override {
    return {};
  }
  void probe() const override { throw Unavailable({"it is broken", "Mend it."}); }
  std::shared_ptr<Device> device() const override { return {}; }

  std::unique_ptr<Kernel> prepare(const KernelOptions& /*options*/,
                                  const SceneTraits& /*traits*/) const override {
    return {};
  }
  GpuCode emit(const Target& /*target*/, const KernelOptions& /*options*/,
               const SceneTraits& /*traits*/) const override {
    return {};
  }
};

TEST(Registry, OnlyAutoPassesOverABackend) {
  Backends backends;
  backends.push_back(std::make_unique<BrokenBackend>());
  backends.push_back(make_cpu_backend());
  const Registry two(std::move(backends));
  EXPECT_EQ(two.resolve(parse_variant("auto")).backend, "cpu");
  EXPECT_TRUE(refuses<Unavailable>([&] { two.prepare(two.resolve(parse_variant("broken")), {}); },
                                   "backend broken is unavailable: it is broken.\nMend it."));
  EXPECT_TRUE(
      refuses<Unavailable>([&] { two.resolve(parse_variant("auto:math=fast")); }, "it is broken"));
}

}  // namespace
}  // namespace spherelab::test
