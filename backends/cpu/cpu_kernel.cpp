#include "backends/cpu/cpu_kernel.h"

#include "backends/device/cpu/instruction_set.h"
#include "kernels/pixel.h"

namespace spherelab {
namespace {

using kernel::Counters;
using kernel::RenderParams;

Counters render_pixels(const RenderParams& params, std::size_t begin, std::size_t end) {
  const kernel::Batch& batch = params.batch;
  Counters counters{};
  for (std::size_t pixel = begin; pixel < end; ++pixel) {
    const kernel::PixelWork work{static_cast<kernel::uint32>(pixel % params.film.width),
                                 static_cast<kernel::uint32>(pixel / params.film.width),
                                 batch.first_sample, batch.first_sample + batch.sample_count, 1};
    sample_pixel(params, work, [&](const kernel::PixelResult& result) {
      store_pixel(params, static_cast<kernel::uint32>(pixel), result.sum);
      counters.rays += result.rays;
      counters.non_finite += result.sum.non_finite;
    });
  }
  return counters;
}

#ifdef SPHERELAB_WIDE_FN
SPHERELAB_WIDE_FN Counters render_pixels_wide(const RenderParams& params, std::size_t begin,
                                              std::size_t end) {
  return render_pixels(params, begin, end);
}
#endif

}  // namespace

CpuFunction portable_cpu_function() { return render_pixels; }

CpuFunction fastest_cpu_function() {
#ifdef SPHERELAB_WIDE_FN
  if (runs_wide_code()) return render_pixels_wide;
#endif
  return render_pixels;
}

}  // namespace spherelab
