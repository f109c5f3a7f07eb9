#include "instruments/bench/scene_bench.h"
#include "support/image/summary.h"
#include "tests/backends/fake_gpu.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"
#include "tests/support/user_kernels.h"

// What `auto` does where a GPU backend cannot run, or fails to start.

namespace spherelab::test {
namespace {

class AutoChoice : public OnAFakeGpu {
 protected:
  std::string chosen(const std::string& variant = "auto") {
    return session.renderer(parse_variant(variant)).variant.name();
  }
  std::string reason() const {
    return backends.note_on_choice({chosen_backend(), {}}).value_or("");
  }
  std::string chosen_backend() const { return backends.resolve({"auto", {}}).backend; }

  Session session{backends, classic().still()};
};

TEST_F(AutoChoice, IsTheFirstBackendWithNoNoteIfThatStarts) {
  EXPECT_EQ(chosen(), "nvrtc");
  EXPECT_EQ(reason(), "");
  EXPECT_TRUE(session.notes().take().empty());
}

TEST_F(AutoChoice, PassesOverAGtx10WithTheReason) {
  fake.architecture = 61;
  EXPECT_EQ(reason(),
            "auto chose cpu, because Fake GPU is sm_61, and the kernel needs sm_70 or newer");
  EXPECT_TRUE(refuses<Unavailable>([&] { chosen("auto:specialize"); }, "with --device"));
}

TEST_F(AutoChoice, PassesOverAGpuThatFailsAsItIsOpened) {
  fake.failures = {{"create_pool", CUDA_ERROR_NOT_SUPPORTED}};
  EXPECT_TRUE(contains(reason(), "auto chose cpu, because the GPU failed while making a pool"));
  fake.failures.clear();
  fake.architecture = 87;  // It runs no other GPU's machine code.
  fake.step_result = cudaErrorUnsupportedPtxVersion;
  EXPECT_TRUE(contains(reason(), "auto chose cpu, because the code built in with CUDA"));
  EXPECT_TRUE(refuses<Unavailable>([&] { chosen("nvrtc"); }, "Update the driver"));
}

TEST_F(AutoChoice, MovesOnWithANoteForEachBackendThatFailsToStart) {
  for (const CUresult result :
       {CUDA_ERROR_JIT_COMPILER_NOT_FOUND, CUDA_ERROR_INVALID_IMAGE, CUDA_ERROR_OUT_OF_MEMORY}) {
    fake.failures = {{"load_module", result}};
    const Registry fresh = FakeDriver::registry();
    Session other(fresh, classic().still());
    EXPECT_FALSE(other.device_for({"auto", {}})->info().is_gpu());
    EXPECT_EQ(hash_of(other.picture({"auto", {}}).image),
              hash_of(render("cpu", other.scene()).image));
    const std::vector<std::string> notes = other.notes().take();
    ASSERT_EQ(notes.size(), 2);
    EXPECT_TRUE(contains(notes[0], "auto passed over nvrtc, which did not start: "));
    EXPECT_TRUE(contains(notes[1], "auto passed over ptx, which did not start: "));
    EXPECT_EQ(fresh.resolve({"auto", {}}).backend, "cpu");
  }
}

TEST_F(AutoChoice, ABackendThatIsNamedNeverFallsBack) {
  fake.failures = {{"load_module", CUDA_ERROR_INVALID_IMAGE}};
  EXPECT_TRUE(refuses<BuildError>([&] { chosen("nvrtc"); }, "did not load"));
  EXPECT_EQ(session.tuned({"nvrtc", {"nvrtc", {}}, false}).name, "nvrtc");
  EXPECT_EQ(view({"nvrtc"}).at(0).failure, ExitCode::kBuildFailed);
  EXPECT_EQ(chosen_backend(), "nvrtc");
  EXPECT_EQ(session.tuned({"nvrtc", {"nvrtc", {}}, true}).name, "cpu");
}

TEST_F(AutoChoice, AFailureStandsIfItMayBeTheUsersOrNoBackendIsLeft) {
  const std::string file = code.write("k.cu", kernel_with("value = ;"));
  EXPECT_TRUE(refuses<BuildError>([&] { chosen("auto:kernel=" + file); }, "k.cu(8): error"));
  EXPECT_TRUE(refuses([&] { chosen("auto:block=16x16"); }, "is too large"));
  fake.failures = {{"load_module", CUDA_ERROR_INVALID_IMAGE}};
  EXPECT_TRUE(refuses<BuildError>([&] { chosen("auto:specialize"); }, "did not load"));
  EXPECT_TRUE(session.notes().take().empty());
}

TEST_F(AutoChoice, ASceneThatDoesNotFitIsNotMovedToTheCpu) {
  session.open(completed(small_scene("cloud:60", 8, 8, 1)));
  EXPECT_TRUE(refuses<DeviceError>([&] { chosen(); }, "is out of memory"));
}

TEST_F(AutoChoice, ABackendThatHasStartedIsKept) {
  EXPECT_EQ(chosen(), "nvrtc");
  fake.failures = {{"load_module", CUDA_ERROR_INVALID_IMAGE}};
  session.scene().settings.render.integrator = Integrator::kPath;
  EXPECT_TRUE(refuses<BuildError>([&] { chosen(); }, "did not load"));
}

TEST_F(AutoChoice, RenderWritesThePictureOfTheBackendThatStarted) {
  fake.failures = {{"load_module", CUDA_ERROR_INVALID_IMAGE}};
  render_picture("auto");
  const std::string moved_on = pictures.read("a.png");
  render_picture("cpu");
  EXPECT_EQ(moved_on, pictures.read("a.png"));
}

TEST_F(AutoChoice, BenchMovesOnOnlyFromWhatAutoChose) {
  fake.failures = {{"load_module", CUDA_ERROR_INVALID_IMAGE}};
  const std::vector<NamedVariant> variants{{"nvrtc", {"nvrtc", {}}, true}, {"ptx", {"ptx", {}}}};
  BenchPlan plan;
  plan.startup_only = true;
  BenchReport report;
  bench_scene(backends, "classic", classic().still(), variants, plan, report);
  const std::vector<BenchRow>& rows = report.scenes.at(0);
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0].backend, "cpu");
  EXPECT_FALSE(rows[0].failure);
  EXPECT_TRUE(rows[1].failure);
  EXPECT_TRUE(contains(report.warnings.at(0), "auto passed over nvrtc"));
}

TEST_F(AutoChoice, MovesOnInTheViewerToo) {
  fake.failures = {{"load_module", CUDA_ERROR_INVALID_IMAGE}};
  const VariantStatus status = view({"auto"}).at(0);
  EXPECT_TRUE(status.is_ready);
  EXPECT_EQ(status.device, backends.device_for({"cpu", {}})->info().name);
  EXPECT_TRUE(contains(viewer_log, "auto passed over nvrtc"));
  EXPECT_TRUE(contains(viewer_log, "auto passed over ptx"));
}

}  // namespace
}  // namespace spherelab::test
