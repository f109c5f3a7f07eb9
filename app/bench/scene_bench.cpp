#include "app/bench/scene_bench.h"

#include <algorithm>
#include <map>

#include "backends/session/frame.h"
#include "scenes/settings/table.h"
#include "support/image/summary.h"

namespace spherelab {
namespace {

/// The variants that run on one device. They share its device scene and film, and are timed in
/// turn; a slow device between their turns would let a GPU's clocks fall.
class Track {
 public:
  Track(const std::shared_ptr<Device>& device, const Scene& scene, const BenchPlan& plan)
      : settings_(scene.settings),
        device_scene_(device, scene),
        film_(device, settings_.render.width, settings_.render.height),
        tree_ms_(plan.startup_only ? device_scene_.stages().back().ms : time_rebuilding()) {}

  SceneTraits traits() const { return traits_of(device_scene_, settings_); }

  /// Renders the row's first frame, which gives its picture and its count of rays.
  void enter(BenchRow& row, std::unique_ptr<Kernel> kernel) {
    film_.erase();
    RenderScheduler scheduler = cautious_scheduler(device_scene_, settings_);
    Stopwatch stopwatch;
    const Tally tally =
        render_frame(*kernel, device_scene_, settings_, film_, scheduler, {.count_rays = true});
    row.startup.add({{"first_frame", stopwatch.lap()}});
    row.startup.add(kernel->report().stages);
    row.startup.add(device_scene_.stages());

    const Image image = film_.read();
    row.hash = hash_of(image);
    row.mean = mean_of(image);
    row.rays = tally.rays;
    row.kernel_ms = spread_of({tally.kernel_ms});
    row.tree_ms = tree_ms_;
    row.index = device_scene_.index_name();
    row.scene_bytes = device_scene_.bytes();
    runners_.push_back({&row, std::move(kernel), scheduler});
  }

  void time(Effort effort) {
    std::vector<TimedFrame> frames;
    for (Runner& runner : runners_) frames.emplace_back([&] { return timed_frame(runner); });
    // A first frame that outlasts all the measuring was warm-up enough.
    const auto was_long = [&](const Runner& r) { return r.row->kernel_ms.median > effort.most_ms; };
    if (std::all_of(runners_.begin(), runners_.end(), was_long)) effort.warm_up_ms = 0;

    const auto timings = measure(frames, effort);
    for (std::size_t i = 0; i < runners_.size(); ++i) {
      if (!runners_[i].row->failure) runners_[i].row->kernel_ms = spread_of(timings[i]);
    }
  }

 private:
  struct Runner {
    BenchRow* row;
    std::unique_ptr<Kernel> kernel;
    RenderScheduler scheduler;
  };

  /// The first build also paid for loading code and waking threads, so it does not count.
  double time_rebuilding() {
    constexpr std::size_t kMostBuilds = 9;
    constexpr double kEnoughMs = 500;
    std::vector<double> builds;
    for (double spent = 0; builds.size() < kMostBuilds && spent < kEnoughMs;) {
      spent += builds.emplace_back(device_scene_.rebuild());
    }
    return spread_of(builds).median;
  }

  std::optional<double> timed_frame(Runner& runner) {
    std::optional<double> ms;
    runner.row->failure = attempt([&] {
      ms =
          render_frame(*runner.kernel, device_scene_, settings_, film_, runner.scheduler).kernel_ms;
    });
    return ms;
  }

  const Settings& settings_;
  DeviceScene device_scene_;
  Film film_;
  double tree_ms_;
  std::vector<Runner> runners_;
};

BenchRow blank_row(const std::string& name, const Scene& scene, const NamedVariant& named) {
  BenchRow row;
  row.scene = name;
  row.backend = named.name;
  if (const UserCode& code = named.variant.options.user; code.is_given())
    row.macros = code.macros();
  row.settings = flags_for(scene.settings);
  row.width = scene.settings.render.width;
  row.height = scene.settings.render.height;
  row.samples = scene.settings.render.samples;
  row.spheres = scene.spheres.size();
  return row;
}

/// The kernel as a later run would get it, with the caches warm.
std::unique_ptr<Kernel> prepare(const Registry& registry, const Variant& variant,
                                const SceneTraits& traits, const BenchPlan& plan, BenchRow& row) {
  auto kernel = registry.prepare(variant, traits);
  if (kernel->report().compiled_now && !plan.startup_only) {
    Startup uncached;
    uncached.add(kernel->report().stages);
    row.uncached_code_ms = uncached.for_code();
    kernel = registry.prepare(variant, traits);
  }
  row.device = kernel->device()->info().name;
  row.registers = kernel->report().registers;
  row.compiles_at_run_time = kernel->report().compiles_at_run_time;
  return kernel;
}

}  // namespace

void bench_scene(const Registry& registry, const std::string& name, const Scene& scene,
                 std::span<const NamedVariant> variants, const BenchPlan& plan,
                 BenchReport& report) {
  std::vector<BenchRow>& rows = report.scenes.emplace_back();
  rows.reserve(variants.size());  // Tracks point into it.
  std::map<std::shared_ptr<Device>, Track> tracks;
  for (const NamedVariant& variant : variants) {
    BenchRow& row = rows.emplace_back(blank_row(name, scene, variant));
    row.failure = attempt([&] {
      const std::shared_ptr<Device> device = registry.device_for(variant.variant);
      Track& track = tracks.try_emplace(device, device, scene, plan).first->second;
      track.enter(row, prepare(registry, variant.variant, track.traits(), plan, row));
    });
  }
  for (auto& [device, track] : tracks) {
    if (!plan.startup_only) track.time(plan.effort);
    if (report.device.empty() || device->info().is_gpu()) {
      report.device = device->info().name;
      report.driver = device->info().driver;
    }
  }
}

}  // namespace spherelab
