#include "instruments/bench/tune.h"

#include <nlohmann/json.hpp>

#include "backends/cpu/cpu_backend.h"
#include "backends/cpu/cpu_kernel.h"
#include "backends/device/cpu/host_device.h"
#include "instruments/bench/report_formats.h"
#include "scenes/builtins/dice.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

/// The CPU's kernel, with the time and the change of picture that a model gives for its options.
class ModelledBackend final : public Backend {
 public:
  using Model = std::function<double(const KernelOptions&, kernel::RenderParams&)>;
  explicit ModelledBackend(Model model) : model_(std::move(model)) {}

 private:
  struct ModelledKernel final : Kernel {
    ModelledKernel(Model how, KernelOptions built)
        : Kernel(host_device(), {}), model(std::move(how)), options(std::move(built)) {}

    double launch(const kernel::RenderParams& request, const Heartbeat& /*heartbeat*/) override {
      kernel::RenderParams params = request;
      const double ms = model(options, params);
      fastest_cpu_function()(params, 0, std::size_t{params.film.width} * params.film.height);
      return ms;
    }

    Model model;
    KernelOptions options;
  };

  std::string_view name() const override { return "model"; }
  std::optional<std::string> objection(const KernelOptions& /*options*/) const override {
    return {};
  }
  void probe() const override {}
  std::shared_ptr<Device> device() const override { return host_device(); }
  GpuCode emit(const Target& /*target*/, const KernelOptions& /*options*/,
               const SceneTraits& /*traits*/) const override {
    return {};
  }

  std::unique_ptr<Kernel> prepare(const KernelOptions& options,
                                  const SceneTraits& /*traits*/) const override {
    if (options.max_registers == 32U) throw BuildError("too few registers");
    if (options.lineinfo && options.defines.empty()) throw BuildError("N is undefined");
    return std::make_unique<ModelledKernel>(model_, options);
  }

  Model model_;
};

BenchReport tuned(const ModelledBackend::Model& model, const TunePlan& tune = {},
                  const std::string& start = "model") {
  Backends backends;
  backends.push_back(std::make_unique<ModelledBackend>(model));
  backends.push_back(make_cpu_backend());
  const Registry machine(std::move(backends));
  BenchReport report;
  tune_scene(machine, "classic", completed(small_scene("classic", 4, 3, 1)),
             std::vector<NamedVariant>{{start, parse_variant(start)}}, {}, tune, report);
  return report;
}

/// Fusing is fast, but brightens the background by a hundredth.
double plausible_ms(const KernelOptions& options, kernel::RenderParams& params) {
  if (options.math.fmad) params.shading.background.color.x += 0.01f;
  const auto gain = [](bool holds, double factor) { return holds ? factor : 1; };
  return 40 * gain(options.specialize, 0.9) * gain(options.math.fmad, 0.5) *
         gain(options.math.ftz, 0.9) * gain(!options.math.prec_div, 0.9) *
         gain(options.math.intrinsics || !options.math.prec_sqrt, 1.1) *
         gain(options.max_registers == 48U, 0.8) * gain(options.block == BlockSize{16, 8}, 0.8);
}

TEST(Tune, FindsTheFastestThatKeepsThePictureInFewTrials) {
  const BenchReport report = tuned(plausible_ms);
  const std::string best = "model:specialize:ftz=true:prec-div=false:block=16x8:maxregs=48";
  EXPECT_EQ(report.tuning->best, best);
  EXPECT_LT(report.tuning->trials.size(), 40);
  EXPECT_EQ(report.scenes[0].back().hash, report.scenes[0].front().hash);
  EXPECT_EQ(nlohmann::json::parse(bench_as_json(report)).at("best"), best);
  for (const auto write : {bench_as_text, bench_as_markdown}) {
    for (const char* part :
         {"2.14x faster than the reference", "too few registers", "pixels differ"})
      EXPECT_TRUE(contains(write(report), part));
  }
}

TEST(Tune, AToleranceAdmitsOtherArithmetic) {
  EXPECT_FALSE(contains(tuned(plausible_ms, {parse_tolerance("0.001")}).tuning->best, "fmad"));
  EXPECT_TRUE(contains(tuned(plausible_ms, {parse_tolerance("0.1")}).tuning->best, "fmad=true"));
}

TEST(Tune, NoiseDoesNotPickAWinner) {
  Dice dice;
  for (int i = 0; i < 3; ++i) {
    const BenchReport report = tuned([&](const auto&, auto&) { return dice.roll(20, 4); });
    EXPECT_EQ(report.tuning->best, "model");
  }
}

TEST(Tune, AWinnerMustWinAgainWhenTimedAfresh) {
  bool is_over = false;
  const BenchReport report = tuned([&](const KernelOptions& options, kernel::RenderParams& params) {
    is_over = is_over || params.count_rays != 0;
    return options.specialize && !is_over ? 10.0 : 20.0;
  });
  EXPECT_EQ(report.scenes[0].back().backend, "model:specialize");
  EXPECT_EQ(report.tuning->best, "model");
}

TEST(Tune, SweepsMacrosAndPassesOverWhatWouldFault) {
  const auto model = [](const KernelOptions& options, auto&) {
    const int unrolled = options.defines.contains("N") ? std::stoi(options.defines.at("N")) : 1;
    EXPECT_NE(unrolled, 8);
    return 80.0 / unrolled;
  };
  const TunePlan tune{.sweeps = {"define=N=2,4,8"}, .fault_of = [](const NamedVariant& named) {
                        return contains(named.name, "N=8")
                                   ? std::optional<std::string>("it faulted")
                                   : std::nullopt;
                      }};
  const BenchReport report = tuned(model, tune);
  EXPECT_EQ(report.tuning->best, "model:define=N=4");
  EXPECT_EQ(report.scenes[0].back().speedup, 4);
  EXPECT_TRUE(contains(bench_as_json(report), "it faulted"));
  // Where it does not build without the macro, the first value is the reference's.
  EXPECT_EQ(tuned(model, tune, "model:lineinfo").scenes[0].back().speedup, 2);
}

TEST(Tune, WarnsOfAReferenceThatDoesNotRepeat) {
  float drift = 0;
  const BenchReport report = tuned([&](const auto&, kernel::RenderParams& params) {
    params.shading.background.color.x += drift += 0.001f;
    return 50.0;
  });
  EXPECT_TRUE(contains(report.warnings.at(0), "another picture each time"));
}

TEST(Tune, RefusesWhatItCannotDo) {
  const Scratch scratch;
  for (const auto& [flags, message] : {std::pair("--tune --backend=cpu", "no option to try on cpu"),
                                       {"--tune weekend cornell", "takes one scene"},
                                       {"--tolerance 1", "is for --tune"},
                                       {"--flush-l2 --startup-only", "needs timed frames"}}) {
    const Finished finished = run(scratch, std::string("bench --size 4x4 ") + flags);
    EXPECT_EQ(finished.code, 2) << flags;
    EXPECT_TRUE(contains(finished.err, message));
  }
}

}  // namespace
}  // namespace spherelab::test
