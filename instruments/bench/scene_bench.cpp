#include "instruments/bench/scene_bench.h"

#include <algorithm>
#include <deque>
#include <map>

#include "backends/session/estimate.h"
#include "backends/session/session.h"
#include "instruments/bench/frame_timer.h"
#include "scenes/settings/table.h"
#include "support/image/summary.h"
#include "support/image/visibility.h"

namespace spherelab {
namespace {

/// A row that has had its first frame.
struct Entry {
  BenchRow* row;
  Renderer renderer;
  std::optional<DisplayImage> picture;  ///< If its noise is to be measured.
};

/// The variants that run on one device are timed in turn. A slow device between their turns would
/// let a GPU's clocks fall.
struct DeviceGroup {
  std::optional<double> build_ms;
  std::vector<Entry> entries;
};

/// The first build also paid for loading code and waking threads, so it does not count.
double time_rebuilding(DeviceScene& device_scene) {
  constexpr std::size_t kMostBuilds = 9;
  constexpr double kEnoughMs = 500;
  std::vector<double> builds;
  for (double spent = 0; builds.size() < kMostBuilds && spent < kEnoughMs;)
    spent += builds.emplace_back(device_scene.rebuild());
  return spread_of(builds).median;
}

/// It gives the row its hash and its count of rays.
Image render_first_frame(Session& session, Renderer& renderer, BenchRow& row) {
  const DeviceScene& device_scene = session.scene_on(renderer.kernel->device());
  Film& film = session.film_of(renderer);
  film.erase();
  Stopwatch stopwatch;
  const Tally tally = session.render(renderer, {.count_rays = true, .erases = false});
  row.startup.add({{"first_frame", stopwatch.lap()}});
  row.startup.add(renderer.kernel->report().stages);
  row.startup.add(device_scene.stages());

  Image image = film.read();
  const Summary summary = summary_of(image.pixels);
  row.hash = summary.hash;
  row.mean = summary.mean;
  row.rays = tally.rays;
  row.kernel_ms = spread_of({tally.kernel_ms});
  row.index = device_scene.accel_name();
  row.scene_bytes = device_scene.bytes();
  return image;
}

void time_in_turn(FrameTimer timer, std::vector<Entry>& entries, Effort effort) {
  std::vector<TimedFrame> frames;
  frames.reserve(entries.size());
  for (Entry& entry : entries) {
    frames.emplace_back([&] {
      std::optional<double> ms;
      entry.row->failure = attempt([&] { ms = timer.time(entry.renderer); });
      return ms;
    });
  }
  // A first frame that outlasts all the measuring was warm-up enough.
  const auto was_long = [&](const Entry& e) { return e.row->kernel_ms.median > effort.most_ms; };
  if (std::ranges::all_of(entries, was_long)) effort.warm_up_ms = 0;
  const auto timings = measure(frames, effort);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    BenchRow& row = *entries[i].row;
    if (row.failure) continue;
    row.kernel_ms = spread_of(timings[i]);
    row.flush_l2 = timer.flushes();
    row.clock = timer.clock();
  }
}

/// Each of two seeds brings its own error to their difference, so one has half its square.
void measure_noise(Session& session, std::vector<Entry>& entries) {
  std::uint32_t& seed = session.scene().settings.render.seed;
  ++seed;
  for (Entry& entry : entries) {
    if (entry.row->failure || !entry.picture) continue;
    entry.row->failure = attempt([&] {
      session.render(entry.renderer);
      const DisplayImage other =
          develop(session.film_of(entry.renderer).read(), session.settings().tone_map());
      entry.row->mse = mean_squared_difference(*entry.picture, other) / 2;
    });
  }
  --seed;
}

using DeviceGroups = std::map<std::shared_ptr<Device>, DeviceGroup>;

void measure_groups(Session& session, DeviceGroups& groups, const BenchPlan& plan,
                    BenchReport& report) {
  constexpr std::string_view kNoFlush = "--flush-l2 is for GPUs; the CPU's caches stay warm";
  for (auto& [device, group] : groups) {
    if (!plan.startup_only) time_in_turn({session, device, plan}, group.entries, plan.effort);
    if (plan.flush_l2 && !device->info().is_gpu() && !has_word(report.warnings, kNoFlush))
      report.warnings.emplace_back(kNoFlush);
    if (report.device.empty() || device->info().is_gpu()) {
      report.device = device->info().name;
      report.driver = device->info().driver;
    }
  }
  // Only now, so that no timing follows other work than its own warm-up.
  for (auto& [device, group] : groups) measure_noise(session, group.entries);
}

BenchRow blank_row(const std::string& name, const Scene& scene, const NamedVariant& named) {
  BenchRow row;
  row.scene = name;
  row.backend = named.name;
  if (const UserCode& code = named.variant.options.user; code.is_given())
    row.macros = code.macros();
  row.settings = flags_for(scene.settings, scene.own_settings);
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

void bench_scene(const Registry& registry, const std::string& name, Scene scene,
                 std::span<const NamedVariant> variants, const BenchPlan& plan,
                 BenchReport& report) {
  std::vector<BenchRow>& rows = report.scenes.emplace_back();
  rows.reserve(2 * variants.size());  // Entries point into it.
  Session session(registry, std::move(scene));
  DeviceGroups groups;
  for (std::deque<NamedVariant> waiting(variants.begin(), variants.end()); !waiting.empty();) {
    const NamedVariant named = waiting.front();
    waiting.pop_front();
    bool is_starting = false;
    BenchRow& row = rows.emplace_back(blank_row(name, session.scene(), named));
    row.failure = attempt([&] {
      const std::shared_ptr<Device> device = registry.device_for(named.variant);
      DeviceScene& device_scene = session.scene_on(device);
      DeviceGroup& group = groups[device];
      if (!group.build_ms)
        group.build_ms =
            plan.startup_only ? device_scene.stages().back().ms : time_rebuilding(device_scene);
      row.tree_ms = *group.build_ms;
      is_starting = true;
      Renderer renderer{named.variant,
                        prepare(registry, named.variant, session.traits_on(device), plan, row)};
      is_starting = false;
      // Where a frame is so long that `auto` would specialise it, that build gets a row too.
      Renderer trial{
          .variant = named.variant,
          .may_specialize = named.is_auto && may_specialize({"auto", {}}, named.variant)};
      const Image image = render_first_frame(session, renderer, row);
      if (const auto faster = take_specialization(registry, trial, row.kernel_ms.median))
        waiting.push_back({faster->name(), *faster});
      group.entries.push_back({&row, std::move(renderer), std::nullopt});
      if (!plan.startup_only)
        group.entries.back().picture = develop(image, session.settings().tone_map());
    });
    if (!named.is_auto || !is_starting || !row.failure) continue;
    if (const auto next = registry.pass_over(named.variant, *row.failure)) {
      rows.pop_back();
      report.warnings.push_back(next->note);
      const std::string options = named.name.substr(named.variant.backend.size());
      waiting.push_front({next->variant.backend + options, next->variant, true});
    }
  }
  measure_groups(session, groups, plan, report);
}

}  // namespace spherelab
