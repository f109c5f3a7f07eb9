#include "backends/session/frame.h"

#include <algorithm>

#include "backends/cpu/cpu_kernel.h"
#include "backends/device/cpu/host_device.h"
#include "scenes/load/framing.h"
#include "support/image/summary.h"
#include "tests/support/errors.h"
#include "tests/support/rendering.h"

namespace spherelab::test {
namespace {

/// Draws nothing, and claims that each sample of a pixel took the same time.
class SteadyKernel final : public Kernel {
 public:
  explicit SteadyKernel(double ms_a_sample)
      : Kernel(host_device(), {}), ms_a_sample_(ms_a_sample) {}

  const std::vector<double>& launches() const { return launches_; }

 private:
  double launch(const kernel::RenderParams& params, const Heartbeat& /*heartbeat*/) override {
    return launches_.emplace_back(ms_a_sample_ * params.film.width * params.batch.row_count *
                                  params.batch.sample_count);
  }

  double ms_a_sample_;
  std::vector<double> launches_;
};

class PortableKernel final : public Kernel {
 public:
  PortableKernel() : Kernel(host_device(), {}) {}

 private:
  double launch(const kernel::RenderParams& params, const Heartbeat& /*heartbeat*/) override {
    portable_cpu_function()(params, 0, std::size_t{params.film.width} * params.film.height);
    return 0;
  }
};

class Frame : public testing::Test {
 protected:
  void SetUp() override { complete_settings(scene); }

  Scene scene = small_scene("weekend", 200, 100, 50);
  DeviceScene device_scene{host_device(), scene};
  Film film{host_device(), 200, 100};
};

TEST_F(Frame, LaunchesStayShortAndCoverEverySampleOnce) {
  for (const double ms_a_sample : {1e-3, 0.1}) {
    SteadyKernel kernel(ms_a_sample);
    RenderScheduler scheduler(400);
    std::vector<double> progress;
    const Tally tally = render_frame(kernel, device_scene, scene.settings, film, scheduler,
                                     {false, [&](double done) { progress.push_back(done); }});
    const auto& launches = kernel.launches();
    EXPECT_NEAR(tally.kernel_ms, 1e6 * ms_a_sample, 1e-3);
    EXPECT_LE(*std::max_element(launches.begin(), launches.end()),
              RenderScheduler::kTargetMs * 1.001);
    EXPECT_GT(tally.kernel_ms / static_cast<double>(launches.size()),
              RenderScheduler::kTargetMs / 2);
    EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
    EXPECT_EQ(progress.back(), 1);
  }
}

TEST_F(Frame, AQuickFrameSoonTakesOneLaunch) {
  SteadyKernel kernel(1e-5);
  RenderScheduler scheduler(400);
  for (int i = 0; i < 2; ++i) render_frame(kernel, device_scene, scene.settings, film, scheduler);
  const std::size_t before = kernel.launches().size();
  render_frame(kernel, device_scene, scene.settings, film, scheduler);
  EXPECT_EQ(kernel.launches().size(), before + 1);
}

TEST(RenderScheduler, ShrinksAfterASlowLaunch) {
  RenderScheduler scheduler(1000);
  scheduler.record(1000, 4 * RenderScheduler::kTargetMs);
  EXPECT_EQ(scheduler.budget(), 250);
}

TEST_F(Frame, ARequestMustFitItsFilm) {
  SteadyKernel kernel(1);
  const auto render_rows = [&] {
    render_batch(kernel, device_scene, scene.settings, film, {99, 2, 0, 1});
  };
  EXPECT_TRUE(refuses<std::invalid_argument>(render_rows, "outside the film"));
  scene.settings.render.height = 101;
  EXPECT_TRUE(refuses<std::invalid_argument>(render_rows, "not the size of the picture"));
}

TEST_F(Frame, AProcessorWithoutFusedMultiplyAddGivesTheSameBits) {
  scene.settings.render.samples = 2;
  PortableKernel portable;
  render_batch(portable, device_scene, scene.settings, film, {0, 100, 0, 2});
  EXPECT_EQ(hash_of(film.read()), hash_of(render("cpu", scene).image));
}

TEST(CpuLaunch, EndsWhenItsHeartbeatThrows) {
  // It would take minutes, and leave no NaN.
  const Scene scene = completed(small_scene("cornell", 1000, 1000, 2000));
  const auto kernel = registry().prepare(parse_variant("cpu"), {});
  const DeviceScene device_scene(kernel->device(), scene);
  Film film(kernel->device(), 1000, 1000);
  film.erase();
  const Heartbeat stop = [] { throw std::runtime_error("enough"); };
  EXPECT_THROW(render_batch(*kernel, device_scene, scene.settings, film, {0, 1000, 0, 2000},
                            {.count_rays = true}, stop),
               std::runtime_error);
  const Image image = film.read();
  EXPECT_TRUE(std::any_of(image.pixels.begin(), image.pixels.end(),
                          [](Rgba pixel) { return std::isnan(pixel.red); }));
  EXPECT_EQ(film.take_counters().rays, 0);
}

}  // namespace
}  // namespace spherelab::test
