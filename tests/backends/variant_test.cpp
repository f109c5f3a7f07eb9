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
        {"nvrtc:maxregs=40:ftz=true:block=16X8", "nvrtc:ftz=true:block=16x8:maxregs=40"},
        {"nvrtc:ftz=false:math=fast", "nvrtc:fmad=true:prec-div=false:prec-sqrt=false"}}) {
    EXPECT_EQ(parse_variant(text).name(), name);
    EXPECT_EQ(parse_variant(name), parse_variant(text));
  }
}

TEST(Variant, MistakesAreNamed) {
  for (const auto& mistake : {std::pair("nvrtc:mth=fast", R"(did you mean "math"?)"),
                              {"nvrtc:math=quick", "expected strict, fma or fast"},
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
