#include <utility>

#include "api/boundary.h"
#include "api/rendering_state.h"
#include "api/scene_state.h"
#include "instruments/bench/baseline.h"
#include "instruments/bench/contenders.h"
#include "instruments/bench/report_formats.h"
#include "instruments/bench/tune.h"
#include "instruments/diff/diff_report.h"
#include "support/files/output_file.h"
#include "support/input_error.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

DiffOptions options_for(const DiffRequest& request) {
  DiffOptions options{parse_tolerance(request.tolerance), request.explain};
  if (request.pixel) options.pixel = {(*request.pixel)[0], (*request.pixel)[1]};
  if (request.output.empty()) {
    if (request.overlay != DiffRequest{}.overlay)
      throw InputError("an overlay needs an output file");
    return options;
  }
  if (is_linear(format_of(request.output)))
    throw InputError("an overlay is for the eye; write it as .png or .ppm");
  require_writable(request.output);
  options.overlay = kOverlayNames.parse(request.overlay);
  return options;
}

DiffOptions options_without_scene(const DiffRequest& request) {
  if (request.explain || request.pixel)
    throw InputError(
        "to explain a difference or replay a pixel takes the scene, and these are two images");
  return options_for(request);
}

ReportTexts concluded(const Diff& diff, const DiffRequest& request) {
  if (diff.overlay)
    save_display_image(request.output, *diff.overlay,
                       {{"Reference", diff.reference}, {"Variant", diff.overlay_of}});
  return {diff_as_json(diff), diff_as_text(diff)};
}

NoteSink sink_of(SceneState& scene) {
  return [&scene](const std::string& note) { scene.notes().add(note); };
}

void note_unfinished(SceneState& scene) {
  if (scene.session().settings().finish != FinishSettings{})
    scene.notes().add("diff and bench leave out denoise and layers");
}

Diff diff_in(SceneState& scene, std::vector<NamedVariant> variants, const DiffOptions& options) {
  note_unfinished(scene);
  for (NamedVariant& named : variants) named = scene.session().tuned(named);
  scene.notes();  // The report is to have only its own.
  return diff_variants(scene.session(), variants, options);
}

/// Gives a session other settings while it lives.
class LentSettings {
 public:
  LentSettings(Session& session, const Settings& settings)
      : session_(session), own_(std::exchange(session.scene().settings, settings)) {}
  LentSettings(const LentSettings&) = delete;
  LentSettings& operator=(const LentSettings&) = delete;
  ~LentSettings() { session_.scene().settings = std::move(own_); }

 private:
  Session& session_;
  Settings own_;
};

BenchReport measured(SceneState& state, const std::vector<std::string>& texts,
                     const BenchRequest& request) {
  if (request.tolerance != BenchRequest{}.tolerance && !request.tune)
    throw InputError("a tolerance is for tuning");
  BenchPlan plan;
  plan.flush_l2 = request.flush_l2;
  plan.effort.most_ms = 1000 * checked_range("seconds", request.seconds, 0.001, 3600);
  const TunePlan tune{parse_tolerance(request.tolerance), request.sweeps};
  const std::vector<NamedVariant> variants = (request.tune ? tuning_starts : variants_to_time)(
      texts, request.sweeps, state.registry(), sink_of(state));
  state.prepare_for(variants);
  note_unfinished(state);
  state.session().fetch_spheres();
  Scene scene = state.session().scene();
  scene.settings.finish = {};
  scene.settings.annotations = {};

  BenchReport report = blank_report();
  if (request.tune) {
    tune_scene(state.registry(), state.name(), scene, variants, plan, tune, report);
  } else {
    bench_scene(state.registry(), state.name(), std::move(scene), variants, plan, report);
  }
  judge(report.scenes.back());
  return report;
}

}  // namespace

ReportTexts diff_pictures(const Rendering& reference, const Rendering& other,
                          const DiffRequest& request) {
  return at_boundary([&] {
    const auto named = [](const Rendering& picture) {
      return NamedImage{picture.variant(), RenderingAccess::inside(picture).pixels->image()};
    };
    const ToneMap map = RenderingAccess::inside(reference).info.settings.tone_map();
    return concluded(
        diff_images(named(reference), named(other), map, options_without_scene(request)), request);
  });
}

ReportTexts diff_image_files(const std::string& reference, const std::string& other,
                             const DiffRequest& request) {
  return at_boundary([&] {
    if (!request.output.empty())
      require_distinct({&request.output, 1}, std::array{reference, other});
    return concluded(diff_files(reference, other, {}, options_without_scene(request)), request);
  });
}

ReportTexts SphereScene::diff(const std::vector<std::string>& variants,
                              const DiffRequest& request) {
  return at_boundary([&] {
    const DiffOptions options = options_for(request);
    const std::vector<NamedVariant> named =
        variants_to_compare(variants, state_->registry(), sink_of(*state_));
    state_->prepare_for(named);
    return concluded(diff_in(*state_, named, options), request);
  });
}

ReportTexts SphereScene::explain(const Rendering& reference, const Rendering& other,
                                 const DiffRequest& request) {
  return at_boundary([&] {
    const FinishedPicture& first = RenderingAccess::inside(reference);
    const FinishedPicture& second = RenderingAccess::inside(other);
    if (first.contents != state_->contents() || second.contents != state_->contents())
      throw InputError(
          "the pictures are not both of this scene as it is now; render them again to explain "
          "them");
    const Settings& settings = first.info.settings;
    if (settings.camera != second.info.settings.camera ||
        settings.render != second.info.settings.render)
      throw InputError(
          "the pictures have different settings, and only a difference between builds can be "
          "explained");
    const LentSettings lent(state_->session(), settings);
    return concluded(
        diff_in(*state_, {{reference.variant(), first.variant}, {other.variant(), second.variant}},
                options_for(request)),
        request);
  });
}

ReportTexts SphereScene::bench(const std::vector<std::string>& variants,
                               const BenchRequest& request) {
  return at_boundary([&] {
    const auto baseline =
        request.baseline.empty() ? std::nullopt : std::optional(read_baseline(request.baseline));
    BenchReport report = measured(*state_, variants, request);
    if (baseline) compare_with(*baseline, report);
    return ReportTexts{bench_as_json(report), bench_as_text(report)};
  });
}

}  // namespace spherelab
