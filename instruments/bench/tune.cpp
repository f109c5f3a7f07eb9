#include "instruments/bench/tune.h"

#include <algorithm>
#include <deque>

#include "instruments/bench/frame_timer.h"
#include "instruments/bench/sweep.h"
#include "support/input_error.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

/// These are without what the machine's flags add, so that their names stay short.
using Variants = std::vector<Variant>;

constexpr std::string_view kRegisterSweep = "maxregs=32,40,48,56,64,72,80,96,128,255";
constexpr std::string_view kBlockSweep = "block=8x4,4x16,8x8,16x4,8x16,16x8,32x4,16x16,32x8,32x16";

Variants with_each(const Variant& variant, std::string_view sweep) {
  Variants all;
  for (const NamedVariant& named : swept({{variant.name(), variant}}, sweep))
    all.push_back(named.variant);
  return all;
}

Variant with_math(Variant variant, const FloatOptions& math) {
  variant.options.math = math;
  return variant;
}

/// A variant that runs, and keeps the picture.
struct Finalist {
  Variant variant;
  Renderer renderer;
  Trial* trial;
};

class Tuner {
 public:
  Tuner(const Registry& registry, const Scene& scene, const BenchPlan& plan, const TunePlan& tune)
      : registry_(registry), session_(registry, scene), plan_(plan), tune_(tune) {}

  /// The first variant that it is given is the reference. Throws if that one fails.
  std::optional<Variant> search_from(const Variant& start) {
    std::vector<Finalist> started =
        reference_ ? qualify({start}) : std::vector{start_reference(start)};
    if (started.empty()) return std::nullopt;
    leader_ = started.front();
    // Specialising comes first, since it makes every later compile quicker.
    if (registry_.completed(start).options.user.launch.empty())
      sweep_unless_given("specialize=true,false");
    for (const std::string& sweep : tune_.sweeps) stage(sweep, with_each(leader_.variant, sweep));
    if (!is_given("math")) tune_arithmetic();
    sweep_unless_given(kRegisterSweep);
    sweep_unless_given(kBlockSweep);
    return leader_.variant;
  }

  NamedVariant named(const Variant& variant) const {
    return {variant.name(), registry_.completed(variant)};
  }
  std::vector<Trial> trials() const { return {trials_.begin(), trials_.end()}; }
  const Variant& reference() const { return reference_variant_; }
  bool reference_repeats() const { return reference_repeats_; }

 private:
  bool is_given(std::string_view option) const {
    return std::ranges::any_of(tune_.sweeps, [&](const std::string& sweep) {
      return sweep.substr(0, sweep.find('=')) == option;
    });
  }

  bool was_tried(const Variant& variant) const {
    return std::ranges::count(trials_, variant.name(), &Trial::backend) > 0;
  }

  void sweep_unless_given(std::string_view sweep) {
    const std::string option(sweep.substr(0, sweep.find('=')));
    if (!is_given(option)) stage(option, with_each(leader_.variant, sweep));
  }

  /// Each switch alone, and then all that did no harm, whose gains may show only together.
  void tune_arithmetic() {
    const Variant start = leader_.variant;
    Variants singles;
    for (const FloatSwitch& one : kFloatSwitches) {
      FloatOptions math = start.options.math;
      math.*one.member = kIntrinsicsMode.options.*one.member;
      if (!is_given(one.name)) singles.push_back(with_math(start, math));
    }
    FloatOptions together = start.options.math;
    for (const Variant& kept : stage("arithmetic", singles)) {
      for (const FloatSwitch& one : kFloatSwitches) {
        if (kept.options.math.*one.member != start.options.math.*one.member)
          together.*one.member = kept.options.math.*one.member;
      }
    }
    // Some backends have code only for whole modes.
    Variants combined{with_math(start, together), with_math(start, kIntrinsicsMode.options)};
    for (const MathMode& mode : kMathModes) combined.push_back(with_math(start, mode.options));
    stage("math modes", combined);
  }

  /// Times the candidates in turn with the leader. Returns those that keep the picture, and are no
  /// slower.
  Variants stage(const std::string& what, const Variants& candidates) {
    if (tune_.on_stage) tune_.on_stage(what);
    std::vector<Finalist> field = qualify(candidates);
    if (field.empty()) return {};
    field.push_back(leader_);
    const std::vector<std::optional<Spread>> times = race(field);
    std::size_t best = field.size() - 1;
    Variants kept;
    for (std::size_t i = 0; i + 1 < field.size(); ++i) {
      if (!times[i] || !times.back()) continue;
      const Verdict verdict = verdict_on(*times[i], *times.back());
      if (verdict != Verdict::kSlower) kept.push_back(field[i].variant);
      if (verdict == Verdict::kFaster && times[i]->median < times[best]->median) best = i;
    }
    leader_ = field[best];
    return kept;
  }

  std::vector<std::optional<Spread>> race(std::vector<Finalist>& field) {
    FrameTimer timer(session_, leader_.renderer.kernel->device(), plan_);
    std::vector<TimedFrame> frames;
    frames.reserve(field.size());
    for (Finalist& finalist : field) {
      frames.emplace_back([&] {
        std::optional<double> ms;
        if (const auto failure = attempt([&] { ms = timer.time(finalist.renderer); }))
          finalist.trial->failure = failure->message;
        return ms;
      });
    }
    // Shorter than the final timing, but with frames enough to tell a few percent.
    const Effort& full = plan_.effort;
    const double most_ms =
        std::clamp(12 * timer.time(leader_.renderer), full.most_ms / 8, full.most_ms);
    const auto timings = measure(frames, {full.warm_up_ms / 4, full.least_ms / 8, most_ms});
    std::vector<std::optional<Spread>> times(field.size());
    for (std::size_t i = 0; i < field.size(); ++i) {
      if (field[i].trial->failure) continue;
      times[i] = spread_of(timings[i]);
      field[i].trial->kernel_ms = times[i]->median;
    }
    return times;
  }

  /// Builds and renders those that are new, and that their backend takes.
  std::vector<Finalist> qualify(const Variants& candidates) {
    std::vector<Finalist> field;
    for (const Variant& variant : candidates) {
      if (was_tried(variant) || attempt([&] { registry_.check(variant); })) continue;
      field.push_back(
          {variant, {registry_.completed(variant)}, &trials_.emplace_back(Trial{variant.name()})});
    }
    const auto for_trial = [](const Finalist& finalist, const auto& step) {
      if (finalist.trial->failure) return;
      if (const auto failure = attempt(step)) finalist.trial->failure = failure->message;
    };
    std::optional<SceneTraits> traits;
    for (const Finalist& finalist : field)
      for_trial(finalist, [&] { traits = traits_for(finalist.renderer.variant); });
    parallel_for(field.size(), 1, [&](std::size_t first, std::size_t end) {
      for (Finalist& finalist : std::span(field).subspan(first, end - first)) {
        Renderer& renderer = finalist.renderer;
        for_trial(finalist,
                  [&] { renderer.kernel = registry_.prepare(renderer.variant, *traits); });
      }
    });
    for (Finalist& finalist : field) {
      for_trial(finalist, [&] {
        require_no_fault(finalist.variant);
        finalist.trial->differing = differing_pixels(finalist.renderer);
      });
    }
    std::erase_if(field, [](const Finalist& finalist) {
      return finalist.trial->failure || finalist.trial->differing > 0;
    });
    return field;
  }

  /// A kernel may need its macros, and then the first value of each is the reference's.
  Finalist start_reference(Variant variant) {
    Renderer renderer;
    const auto build = [&] {
      renderer.variant = registry_.completed(variant);
      renderer.kernel = registry_.prepare(renderer.variant, traits_for(renderer.variant));
    };
    try {
      build();
    } catch (const BuildError&) {
      if (!is_given("define")) throw;
      for (const std::string& sweep : tune_.sweeps) {
        if (sweep.starts_with("define=")) variant = with_each(variant, sweep).front();
      }
      build();
    }
    session_.render(renderer);
    reference_ = session_.film_of(renderer).read();
    reference_variant_ = variant;
    reference_repeats_ = differing_pixels(renderer) == 0;
    return {variant, renderer, &trials_.emplace_back(Trial{variant.name()})};
  }

  SceneTraits traits_for(const Variant& variant) {
    return session_.traits_on(registry_.device_for(variant));
  }

  void require_no_fault(const Variant& variant) const {
    if (const auto fault = tune_.fault_of ? tune_.fault_of(named(variant)) : std::nullopt)
      throw DeviceError(*fault);
  }

  std::uint64_t differing_pixels(Renderer& renderer) {
    session_.render(renderer);
    return compare(*reference_, session_.film_of(renderer).read(), tune_.tolerance,
                   session_.settings().tone_map())
        .differing;
  }

  const Registry& registry_;
  Session session_;
  const BenchPlan& plan_;
  const TunePlan& tune_;
  std::optional<Image> reference_;
  Variant reference_variant_;
  bool reference_repeats_ = true;
  Finalist leader_{};
  std::deque<Trial> trials_;  ///< Finalists point into it.
};

/// The reference, and then each other variant that a search ended with.
std::vector<NamedVariant> search(Tuner tuner, std::span<const NamedVariant> starts,
                                 BenchReport& report) {
  std::vector<NamedVariant> winners;
  for (const NamedVariant& start : starts) {
    const std::optional<Variant> winner = tuner.search_from(parse_variant(start.name));
    if (winner && *winner != tuner.reference()) winners.push_back(tuner.named(*winner));
  }
  winners.insert(winners.begin(), tuner.named(tuner.reference()));
  report.tuning = {tuner.trials()};
  if (report.tuning->trials.size() == 1) {
    throw InputError("--tune has no option to try on {}; --backend=nvrtc has them all",
                     starts.front().name);
  }
  if (!tuner.reference_repeats()) {
    report.warnings.emplace_back(
        "the reference gives another picture each time, so no variant can be sure to keep it; "
        "raise --tolerance");
  }
  return winners;
}

}  // namespace

void tune_scene(const Registry& registry, const std::string& name, const Scene& scene,
                std::span<const NamedVariant> starts, const BenchPlan& plan, const TunePlan& tune,
                BenchReport& report) {
  const std::vector<NamedVariant> winners = search({registry, scene, plan, tune}, starts, report);
  bench_scene(registry, name, scene, winners, plan, report);
  std::vector<BenchRow>& rows = report.scenes.back();
  judge(rows);
  const BenchRow* best = &rows.front();
  if (best->failure) return;
  for (const BenchRow& row : rows) {
    if (row.verdict == Verdict::kFaster && row.speedup > best->speedup) best = &row;
  }
  report.tuning->best = best->backend;
}

}  // namespace spherelab
