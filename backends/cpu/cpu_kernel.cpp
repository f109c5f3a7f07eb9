#include "backends/cpu/cpu_kernel.h"

#include "backends/device/cpu/instruction_set.h"
#include "kernels/pixel.h"

namespace spherelab {
namespace {

using kernel::Counters;
using kernel::Feature;
using kernel::RenderParams;

template <class Look, Feature kFeature>
Counters render_with(const RenderParams& params, std::size_t begin, std::size_t end) {
  const kernel::Batch& batch = params.batch;
  Counters counters{};
  for (std::size_t pixel = begin; pixel < end; ++pixel) {
    if (!params.film.wants(static_cast<kernel::uint32>(pixel))) continue;
    const kernel::PixelWork work{static_cast<kernel::uint32>(pixel % params.film.width),
                                 static_cast<kernel::uint32>(pixel / params.film.width),
                                 batch.first_sample, batch.first_sample + batch.sample_count, 1};
    kernel::sample_with<Look, kFeature>(params, work, [&](const kernel::PixelResult& result) {
      store_pixel(params, static_cast<kernel::uint32>(pixel), result.sum);
      counters.rays += result.rays;
      counters.non_finite += result.sum.non_finite;
    });
  }
  return counters;
}

template <class Look, Feature kFeature>
struct Portable {
  static constexpr CpuFunction kRender = render_with<Look, kFeature>;
};

#ifdef SPHERELAB_WIDE_FN
template <class Look, Feature kFeature>
struct Wide {
  SPHERELAB_WIDE_FN static Counters render(const RenderParams& params, std::size_t begin,
                                           std::size_t end) {
    return render_with<Look, kFeature>(params, begin, end);
  }
  static constexpr CpuFunction kRender = render;
};
#endif

/// As `sample_pixel` chooses, but each integrator is a function of its own. In one large function
/// they compile more slowly, and into slower code.
template <template <class, Feature> class Build>
Counters render_pixels(const RenderParams& params, std::size_t begin, std::size_t end) {
  using namespace kernel;
  if (params.shading.aov != Aov::kColor)
    return Build<AovShader, Feature::kAov>::kRender(params, begin, end);
  switch (params.shading.integrator) {
    case Integrator::kPath:
      return Build<PathTracer, Feature::kPath>::kRender(params, begin, end);
    case Integrator::kAmbientOcclusion:
      return Build<FirstHit<AmbientOcclusion>, Feature::kAmbientOcclusion>::kRender(params, begin,
                                                                                    end);
    case Integrator::kStudio:
      return Build<FirstHit<Studio>, Feature::kStudio>::kRender(params, begin, end);
    case Integrator::kWhitted:
      break;
  }
  return Build<Whitted, Feature::kWhitted>::kRender(params, begin, end);
}

}  // namespace

CpuFunction portable_cpu_function() { return render_pixels<Portable>; }

CpuFunction fastest_cpu_function() {
#ifdef SPHERELAB_WIDE_FN
  if (runs_wide_code()) return render_pixels<Wide>;
#endif
  return render_pixels<Portable>;
}

}  // namespace spherelab
