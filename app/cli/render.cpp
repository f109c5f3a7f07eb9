#include <fmt/core.h>

#include <algorithm>

#include "app/cli/interrupt.h"
#include "app/cli/progress_bar.h"
#include "app/cli/shared_flags.h"
#include "app/image/image_file.h"
#include "app/image/provenance.h"
#include "app/image/summary.h"
#include "app/report/json.h"
#include "backends/frame.h"

namespace spherelab {
namespace {

struct Outcome {
  std::string scene;
  std::string variant;
  std::string device;
  std::string output;
  Shot shot;
  Tally tally;
  std::string hash;
  double mean = 0;
  Stages stages;
};

void warn_of_surprises(const Scene& scene, const std::string& output, const Console& console) {
  const Shot& shot = scene.shot;
  if (shot.background.kind == BackgroundKind::kTransparent && !has_alpha(format_of(output))) {
    console.note(output +
                 " has no alpha channel, so the background is black; PNG and EXR have one");
  }
  if (shot.integrator == Integrator::kWhitted &&
      std::none_of(scene.materials.begin(), scene.materials.end(), kernel::emits)) {
    console.note("no sphere emits light, so whitted shows diffuse ones black; path and ao do not");
  }
}

Tally render_with_progress(Renderer& renderer, const World& world, const Shot& shot, Film& film,
                           const Console& console) {
  ProgressBar bar(console, "rendering");
  Pacer pacer = cautious_pacer(world, shot);
  const auto on_progress = [&](double fraction) {
    InterruptGuard::check();
    bar.show(fraction);
  };
  return render_frame(renderer, world, shot, film, pacer, {.on_progress = on_progress});
}

Json to_json(const Outcome& outcome) {
  Json timing;
  for (const Stage& stage : outcome.stages) timing[stage.name] = stage.ms;
  return {{"scene", outcome.scene},
          {"backend", outcome.variant},
          {"device", outcome.device},
          {"output", outcome.output},
          {"width", outcome.shot.width},
          {"height", outcome.shot.height},
          {"samples", outcome.shot.samples},
          {"hash", outcome.hash},
          {"mean", outcome.mean},
          {"non_finite", outcome.tally.non_finite},
          {"timing_ms", timing}};
}

void report(const Outcome& outcome, const Arguments& arguments, const Console& console) {
  if (outcome.tally.non_finite > 0) {
    console.note(
        fmt::format("{} samples were not finite and were left out", outcome.tally.non_finite));
  }
  if (arguments.is_on("json")) return print(to_text(to_json(outcome)));
  const Shot& shot = outcome.shot;
  console.note(fmt::format("wrote {}: {}x{}, {} sample{}, {:.2f} ms with {} on {}", outcome.output,
                           shot.width, shot.height, shot.samples, shot.samples == 1 ? "" : "s",
                           outcome.tally.kernel_ms, outcome.variant, outcome.device));
}

ExitCode run_render(const Arguments& arguments, const Console& console) {
  Outcome outcome;
  outcome.scene = arguments.operands().empty() ? "classic" : arguments.operands().front();
  outcome.output = arguments.value("output").value_or(
      std::filesystem::path(outcome.scene).stem().string() + ".png");
  check_image_output(outcome.output, arguments);
  const std::string backend = arguments.value("backend").value_or("auto");
  const Registry registry = registry_from(arguments);
  registry.check(parse_variant(backend));

  Stopwatch stopwatch;
  const Scene scene = scene_from(outcome.scene, arguments, console);
  outcome.shot = scene.shot;
  outcome.stages.push_back({"scene", stopwatch.lap()});
  warn_of_surprises(scene, outcome.output, console);

  const auto [name, variant] = choose_variant(backend, registry, console);
  const auto renderer = registry.prepare(variant);
  if (!renderer->report().log.empty()) console.note(renderer->report().log);
  const World world(renderer->device(), scene);
  outcome.variant = name;
  outcome.device = renderer->device()->info().name;
  for (const Stages& stages : {renderer->report().stages, world.stages()}) {
    outcome.stages.insert(outcome.stages.end(), stages.begin(), stages.end());
  }

  const InterruptGuard guard;
  Film film(renderer->device(), scene.shot.width, scene.shot.height);
  outcome.tally = render_with_progress(*renderer, world, scene.shot, film, console);
  outcome.stages.push_back({"kernel", outcome.tally.kernel_ms});

  stopwatch.lap();
  const Image image = film.read();
  outcome.hash = hash_of(image);
  outcome.mean = mean_of(image);
  outcome.stages.push_back({"read", stopwatch.lap()});
  save_image(outcome.output, image, scene.shot.tone_map(),
             provenance(outcome.scene, name, scene.shot, outcome.hash));
  outcome.stages.push_back({"write", stopwatch.lap()});
  report(outcome, arguments, console);
  return ExitCode::kDone;
}

}  // namespace

Command render_command() {
  return {"render",
          "[SCENE]",
          1,
          "Render a scene to an image file",
          {{"Flags",
            {{"backend", "VARIANT", "What runs the kernel (default auto)"},
             {"output", "FILE",
              ".png, .ppm, .pfm, .exr, or - for PNG on standard output (default SCENE.png)", 'o'},
             json_flag()}},
           camera_flags(),
           picture_flags(),
           machine_flags()},
          {{"render", "The classic scene, to classic.png"},
           {"render weekend --backend=nvrtc:math=fast", "With a kernel compiled at run time"},
           {"render cornell --samples 4096 -o room.exr", "Linear floats, with little noise"},
           {"render balls.csv --background transparent", "Your own spheres, framed for you"}},
          run_render};
}

}  // namespace spherelab
