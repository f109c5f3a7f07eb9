#include <fmt/core.h>
#include <malloc.h>

#include <fstream>

#include "app/worker/worker.h"
#include "scenes/settings/table.h"
#include "tests/support/falling.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"
#include "tests/support/user_kernels.h"

namespace spherelab::test {
namespace {

/// In megabytes.
struct Footprint {
  double heap, resident, device_free;
};

Footprint footprint_beside(const Device& gpu) {
  malloc_trim(0);
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
#if __GLIBC_PREREQ(2, 33)
  const auto heap = mallinfo2();
#else
  const auto heap = mallinfo();
#endif
  return {static_cast<double>(heap.uordblks) / 1e6, pages * 4096 / 1e6,
          static_cast<double>(gpu.available_bytes()) / 1e6};
}

// It measures the whole GPU, so nothing else may be using that.
TEST(Soak, TenThousandFramesAndTwoHundredReloadsGrowNoMemory) {
  REQUIRE_BACKEND("nvrtc");
  const Scratch scratch;
  const auto save_kernel = [&](std::uint32_t revision) {
    return scratch.write("k.cu", kernel_with(fmt::format("value = {};", revision)));
  };
  const SharedPixels pixels;
  Worker worker(registry(), pixels, [](const Activity&) {});
  Request request;
  request.source = {{scratch.write("run.dump", falling_frames(20))},
                    parse_flag_line("--size=160x90 --color-by=speed"),
                    1};
  request.variants = {{1, "aot"}, {2, "nvrtc:kernel=" + save_kernel(0)}};
  Settings settings = worker.step(request).scene->settings;
  request.settings_serial = 1;

  std::uint32_t frames = 0;
  const auto run_until = [&](std::uint32_t last_revision) {
    for (std::uint32_t& revision = request.variants[1].revision; revision < last_revision;) {
      save_kernel(++revision);
      for (bool is_loaded = false; !is_loaded || frames < 50 * revision;) {
        settings.data.frame = frames % 20;
        request.settings = settings;
        const Reply reply = worker.step(request);
        ASSERT_EQ(reply.variants[1].reason + reply.variants[1].compile_error, "");
        frames += reply.picture ? 1U : 0U;
        is_loaded = reply.variants[1].revision == revision;
      }
    }
    settings.data.frame = 1;
    request.settings = settings;
    worker.step(request);
  };
  const std::shared_ptr<Device> gpu = registry().device_for({"aot", {}});
  run_until(20);
  const Footprint early = footprint_beside(*gpu);
  const std::uint32_t early_frames = frames;
  run_until(220);
  const Footprint late = footprint_beside(*gpu);
  fmt::print("After {} more frames: heap {:+.2f} MB, resident {:+.2f} MB, GPU {:+.2f} MB\n",
             frames - early_frames, late.heap - early.heap, late.resident - early.resident,
             early.device_free - late.device_free);
  EXPECT_GE(frames, 11000);
  EXPECT_LT(late.heap - early.heap, 1);
  EXPECT_LT(late.resident - early.resident, 16);
  EXPECT_LE(early.device_free - late.device_free, 0);
}

}  // namespace
}  // namespace spherelab::test
