#include <set>

#include "app/worker/variant_set.h"
#include "backends/compile/entry_points.h"
#include "backends/compile/image_check.h"
#include "backends/gpu/gpu_backend.h"
#include "backends/nvrtc/nvrtc_backend.h"
#include "support/build_config.h"
#include "support/text/numbers.h"
#include "tests/backends/fake_driver.h"
#include "tests/support/errors.h"
#include "tests/support/program.h"
#include "tests/support/rendering.h"
#include "tests/support/scratch.h"
#include "tests/support/waiting.h"

// A GPU backend compiles and loads the code of one integrator and one kind of index.

namespace spherelab::test {
namespace {

using kernel::Feature;
using Entries = std::set<std::string>;

SceneTraits traits_with(std::initializer_list<Feature> features) {
  SceneTraits traits;
  for (const Feature feature : features) traits.known.features |= bit_of(feature);
  return traits;
}

Entries entries_in(std::string_view ptx) {
  constexpr std::string_view kOpening = ".visible .entry ";
  Entries entries;
  for (const std::string_view line : split(ptx, '\n')) {
    if (line.starts_with(kOpening))
      entries.emplace(line.substr(kOpening.size(), line.find('(') - kOpening.size()));
  }
  return entries;
}

class Pipelines : public testing::Test {
 protected:
  Registry on_fake_gpu() const {
    const GpuSetting setting{std::make_shared<LazyGpu>(FakeDriver::table, GpuOptions{}), toolchain};
    Backends backends;
    for (const auto make :
         {make_aot_backend, make_ptx_backend, make_nvrtc_backend, make_lto_backend})
      backends.push_back(make(setting));
    return Registry(std::move(backends));
  }

  std::unique_ptr<Kernel> prepare(const std::string& text, const SceneTraits& traits,
                                  bool records = false) const {
    Variant variant = parse_variant(text);
    variant.options.records = records;
    return on_fake_gpu().prepare(variant, traits);
  }

  std::string ptx_of(const std::string& text, const SceneTraits& traits) const {
    const Variant variant = parse_variant(text);
    return registry()
        .backend_for(variant)
        .emit({CodeKind::kPtx, fake.architecture}, variant.options, traits)
        .image;
  }

  /// The variant that loads what `spherelab kernel` writes.
  std::string emitted(const std::string& flags, const std::string& kind) const {
    const Finished finished = run(scratch, fmt::format("kernel {0} --arch {1} --emit {2} -o k.{2}",
                                                       flags, fake.architecture, kind));
    EXPECT_EQ(finished.code, 0) << finished.err;
    return "ptx:kernel=" + (scratch.folder() / ("k." + kind)).string();
  }

  const SceneTraits ao_grid = traits_with({Feature::kAmbientOcclusion, Feature::kGrid});
  const SceneTraits ao_tree = traits_with({Feature::kAmbientOcclusion, Feature::kTree});
  /// Recording only adds to its code, whereas it takes a short cut out of the others.
  const SceneTraits path_tree = traits_with({Feature::kPath, Feature::kTree});
  const SceneTraits path_grid = traits_with({Feature::kPath, Feature::kGrid, Feature::kLights});
  FakeDriver fake;
  Scratch scratch;
  Toolchain toolchain{scratch.folder() / "cache"};
};

TEST_F(Pipelines, EveryPictureHasOneBuiltIn) {
  using enum Feature;
  Entries needed{entry_point(traits_with({kSketch}).pipeline())};
  for (const Feature integrator : {kWhitted, kPath, kAmbientOcclusion, kStudio, kAov}) {
    for (const SceneTraits& traits :
         {traits_with({integrator}), traits_with({integrator, kGrid}),
          traits_with({integrator, kGrid, kLights}), traits_with({integrator, kTree}),
          traits_with({integrator, kGrid, kRoughness}),
          traits_with({integrator, kGrid, kCapsules})}) {
      const std::string entry = entry_point(traits.pipeline());
      EXPECT_EQ(entries_in(ptx_of("ptx", traits)), Entries{entry});
      needed.insert(entry);
    }
  }
  EXPECT_EQ(entries_in(ptx_of("ptx", {})), needed);
}

TEST_F(Pipelines, LeaveOutMostOfTheGeneralKernel) {
  const std::size_t general = ptx_of("nvrtc", {}).size();
  for (const char* variant : {"ptx", "nvrtc", "lto"}) {
    const std::string ptx = ptx_of(variant, path_grid);
    EXPECT_EQ(entries_in(ptx), Entries{"spherelab_render_path_grid"}) << variant;
    EXPECT_LT(ptx.size(), general / 4) << variant;
    // Through a call, the pipeline would not read its parameters as constants.
    EXPECT_FALSE(may_recurse(ptx)) << variant;
  }
}

TEST_F(Pipelines, AKernelSuitsOnlyItsIntegratorAndIndex) {
  for (const char* variant : {"ptx", "nvrtc", "lto"}) {
    const auto kernel = prepare(variant, ao_grid);
    EXPECT_EQ(fake.entry, "spherelab_render_ao_grid") << variant;
    EXPECT_TRUE(kernel->suits(traits_with(
        {Feature::kAmbientOcclusion, Feature::kGrid, Feature::kLens, Feature::kGlass})));
    EXPECT_FALSE(kernel->suits(ao_tree)) << variant;
    EXPECT_FALSE(kernel->suits(path_grid)) << variant;
  }
}

TEST_F(Pipelines, TheViewersWorkerWaitsForSettingsAndFollowsThem) {
  const Registry backends = on_fake_gpu();
  VariantSet variants(backends);
  const auto follow = [&](const std::optional<SceneTraits>& traits) {
    variants.follow({{1, "ptx"}}, [&](const auto& /*device*/) { return traits; });
    return variants.is_preparing();
  };
  EXPECT_FALSE(follow(std::nullopt));
  for (const SceneTraits& traits : {ao_grid, ao_tree, path_grid}) {
    EXPECT_TRUE(follow(traits));
    EXPECT_TRUE(variants.ready().empty());
    repeat_until([&] { return !follow(traits); });
    ASSERT_EQ(variants.ready().size(), 1);
    EXPECT_EQ(fake.entry, entry_point(traits.pipeline()));
  }
  EXPECT_FALSE(
      follow(traits_with({Feature::kPath, Feature::kGrid, Feature::kLights, Feature::kLens})));
}

TEST_F(Pipelines, AreCompiledOnceForAllScenesThatShareThem) {
  const SceneTraits lit =
      traits_with({Feature::kAmbientOcclusion, Feature::kGrid, Feature::kLights});
  for (const char* variant : {"nvrtc", "lto"}) {
    EXPECT_TRUE(prepare(variant, ao_grid)->report().compiled_now) << variant;
    EXPECT_FALSE(prepare(variant, lit)->report().compiled_now) << variant;
    EXPECT_TRUE(prepare(variant, ao_tree)->report().compiled_now) << variant;
  }
}

TEST_F(Pipelines, AShaderTakesThePlaceOfAnIntegratorButNotOfAnAov) {
  const std::string file = scratch.write(
      "s.cu", "__device__ Vec3 shade(const SurfacePoint& p) { return p.normal * 1234.5f; }");
  const auto has_shader = [](const std::string& ptx) { return contains(ptx, "0f449A5000"); };
  for (const std::string& variant : {"nvrtc:shader=" + file, "lto:shader=" + file}) {
    const std::string ptx = ptx_of(variant, path_grid);
    EXPECT_TRUE(has_shader(ptx)) << variant;
    EXPECT_LT(ptx.size(), ptx_of("ptx", path_grid).size()) << variant;
    EXPECT_TRUE(has_shader(ptx_of(variant, traits_with({Feature::kSketch})))) << variant;
    EXPECT_FALSE(has_shader(ptx_of(variant, traits_with({Feature::kAov})))) << variant;
  }
}

TEST_F(Pipelines, ARecursiveShaderStillGetsAStack) {
  const std::string file = scratch.write("s.cu", R"(
__device__ int f(int n) { return n < 2 ? 1 : f(n - 1) ^ f(n / 2) * n; }
__device__ Vec3 shade(const SurfacePoint& p) { return p.color * float(f(p.index)); })");
  EXPECT_TRUE(contains(prepare("nvrtc:shader=" + file, ao_grid)->report().log, "looks recursive"));
}

TEST_F(Pipelines, RecordOnEveryBackend) {
  for (const char* variant : {"aot", "ptx", "nvrtc", "lto"}) {
    fake.entry.clear();
    EXPECT_FALSE(prepare(variant, ao_tree, true)->suits(ao_grid)) << variant;
    EXPECT_EQ(fake.entry, "spherelab_render_ao_tree") << variant;
  }
  for (const char* variant : {"ptx", "nvrtc", "lto"}) {
    prepare(variant, path_tree, true);
    const std::size_t recording = fake.loaded_image.size();
    prepare(variant, path_tree);
    EXPECT_GT(recording, fake.loaded_image.size()) << variant;
  }
}

TEST_F(Pipelines, AotRecordsThroughPtxOnANewerGpu) {
  fake.architecture = *build::kArchitectures.begin();
  prepare("aot", ao_tree, true);
  EXPECT_TRUE(fake.loaded_image.starts_with("\177ELF"));
  fake.architecture = 990;
  prepare("aot", ao_tree, true);
  EXPECT_EQ(entries_in(fake.loaded_image), Entries{"spherelab_render_ao_tree"});
  fake.failures = {{"load_module", CUDA_ERROR_UNSUPPORTED_PTX_VERSION}};
  EXPECT_TRUE(refuses<Unavailable>([&] { prepare("aot", ao_tree, true); },
                                   "its recording kernel is PTX for this GPU"));
}

TEST_F(Pipelines, NvccCompilesARecordingKernelThatWasLeftOut) {
  BuildReport report;
  KernelOptions options;
  options.records = true;
  const GpuCode code =
      toolchain.with_nvcc({CodeKind::kPtx, fake.architecture}, options, path_tree, report);
  EXPECT_EQ(entries_in(code.image), Entries{"spherelab_render_path_tree"});
  EXPECT_GT(code.image.size(), ptx_of("ptx", path_tree).size());
  EXPECT_EQ(warnings_in(code.log), "");
}

TEST_F(Pipelines, WhatIsEmittedForNoSceneLoadsForAny) {
  for (const std::string kind : {"ptx", "cubin"}) {
    const std::string variant = emitted("--backend=aot", kind);
    EXPECT_FALSE(prepare(variant, ao_tree)->suits(path_grid)) << kind;
    EXPECT_EQ(fake.entry, "spherelab_render_ao_tree") << kind;
    prepare(variant, path_grid);
    EXPECT_EQ(fake.entry, "spherelab_render_path_grid") << kind;
  }
  for (const std::string backend : {"nvrtc", "lto"}) {
    EXPECT_TRUE(prepare(emitted("--backend=" + backend, "ptx"), ao_tree)->suits(path_grid));
    EXPECT_EQ(fake.entry, "spherelab_render") << backend;
  }
}

TEST_F(Pipelines, WhatIsEmittedForASceneIsRefusedForAnotherKind) {
  const std::string variant = emitted("classic --integrator=ao", "cubin");
  prepare(variant, traits_with({Feature::kAmbientOcclusion}));
  EXPECT_EQ(fake.entry, "spherelab_render_ao_loose");
  EXPECT_TRUE(
      refuses<BuildError>([&] { prepare(variant, ao_grid); }, "nor spherelab_render_ao_grid"));
}

TEST_F(Pipelines, TheReportIsOfTheScenesPipelineOrOfTheHungriest) {
  const auto resources = [&](const SceneTraits& traits) {
    const Target target{CodeKind::kCubin, fake.architecture};
    return resources_in(registry().find("aot").emit(target, {}, traits).log);
  };
  const Resources lean = resources(traits_with({Feature::kAov}));
  const Resources whitted = resources(traits_with({Feature::kWhitted, Feature::kTree}));
  EXPECT_LT(lean.stack_bytes.value(), whitted.stack_bytes.value());
  EXPECT_GE(resources({}).stack_bytes.value(), whitted.stack_bytes.value());
}

}  // namespace
}  // namespace spherelab::test
