#include "backends/cpu/cpu_kernel.h"

#include "kernels/pixel.h"

// A sanitizer takes over a minute to compile that copy.
#if defined(__x86_64__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define SPHERELAB_HAS_FMA_COPY
#endif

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

#ifdef SPHERELAB_HAS_FMA_COPY
// Flattening compiles the whole kernel into this function, with its instruction set. A second
// file built with -mfma would let the linker hand its inline functions to every processor.
[[gnu::flatten, gnu::target("fma")]] Counters render_pixels_with_fma(const RenderParams& params,
                                                                     std::size_t begin,
                                                                     std::size_t end) {
  return render_pixels(params, begin, end);
}
#endif

}  // namespace

CpuKernel portable_cpu_kernel() { return render_pixels; }

CpuKernel fastest_cpu_kernel() {
#ifdef SPHERELAB_HAS_FMA_COPY
  if (__builtin_cpu_supports("fma")) return render_pixels_with_fma;
#endif
  return render_pixels;
}

}  // namespace spherelab
