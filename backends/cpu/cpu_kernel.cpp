#include "backends/cpu/cpu_kernel.h"

#include "backends/device/cpu/instruction_set.h"
#include "kernels/pixel.h"

namespace spherelab {
namespace {

using kernel::Counters;
using kernel::Feature;
using kernel::RenderParams;
using kernel::Scope;

template <class Look, Feature kFeature, Scope kScope>
Counters render_with(const RenderParams& params, std::size_t begin, std::size_t end) {
  const kernel::Batch& batch = params.batch;
  Counters counters{};
  for (std::size_t pixel = begin; pixel < end; ++pixel) {
    if (!params.film.wants(static_cast<kernel::uint32>(pixel))) continue;
    const kernel::PixelWork work{static_cast<kernel::uint32>(pixel % params.film.width),
                                 static_cast<kernel::uint32>(pixel / params.film.width),
                                 batch.first_sample, batch.first_sample + batch.sample_count, 1};
    kernel::sample_with<Look, kFeature, kScope>(
        params, work, [&](const kernel::PixelResult& result) {
          store_pixel(params, static_cast<kernel::uint32>(pixel), result.sum);
          counters.rays += result.rays;
          counters.non_finite += result.sum.non_finite;
        });
  }
  return counters;
}

template <class Look, Feature kFeature, Scope kScope>
struct Portable {
#ifdef SPHERELAB_WIDE_FN
  // Few processors need this, so one loop serves every scene.
  static constexpr CpuFunction kRender = render_with<Look, kFeature, Scope::kFigure>;
#else
  static constexpr CpuFunction kRender = render_with<Look, kFeature, kScope>;
#endif
};

#ifdef SPHERELAB_WIDE_FN
template <class Look, Feature kFeature, Scope kScope>
struct Wide {
  SPHERELAB_WIDE_FN static Counters render(const RenderParams& params, std::size_t begin,
                                           std::size_t end) {
    return render_with<Look, kFeature, kScope>(params, begin, end);
  }
  static constexpr CpuFunction kRender = render;
};
#endif

/// As `sample_pixel` chooses, but each integrator is a function of its own. In one large function
/// they compile more slowly, and into slower code.
template <template <class, Feature, Scope> class Build, Scope kScope>
Counters render_in_scope(const RenderParams& params, std::size_t begin, std::size_t end) {
  using namespace kernel;
  if (params.shading.aov != Aov::kColor)
    return Build<AovShader, Feature::kAov, kScope>::kRender(params, begin, end);
  switch (params.shading.integrator) {
    case Integrator::kPath:
      return Build<PathTracer, Feature::kPath, kScope>::kRender(params, begin, end);
    case Integrator::kAmbientOcclusion:
      return Build<FirstHit<AmbientOcclusion>, Feature::kAmbientOcclusion, kScope>::kRender(
          params, begin, end);
    case Integrator::kStudio:
      return Build<FirstHit<Studio>, Feature::kStudio, kScope>::kRender(params, begin, end);
    case Integrator::kWhitted:
      break;
  }
  return Build<Whitted, Feature::kWhitted, kScope>::kRender(params, begin, end);
}

template <template <class, Feature, Scope> class Build>
Counters render_pixels(const RenderParams& params, std::size_t begin, std::size_t end) {
  return params.is_figure() ? render_in_scope<Build, Scope::kFigure>(params, begin, end)
                            : render_in_scope<Build, Scope::kSpheres>(params, begin, end);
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
