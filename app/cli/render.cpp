#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <utility>

#include "app/cli/interrupt.h"
#include "app/cli/progress_bar.h"
#include "app/cli/shared_flags.h"
#include "app/image/image_file.h"
#include "app/image/provenance.h"
#include "app/image/summary.h"
#include "app/report/json.h"
#include "backends/darkroom.h"
#include "backends/estimate.h"
#include "backends/frame.h"
#include "scenes/files/output_file.h"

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

/// The variant's name and renderer. Only here does `auto` know how long the work will take.
std::pair<std::string, std::unique_ptr<Renderer>> prepare_for(const std::string& text,
                                                              const Registry& registry,
                                                              const World& world, const Shot& shot,
                                                              const Console& console) {
  const Variant asked = parse_variant(text);
  const Variant variant = registry.resolve(asked);
  const SceneTraits traits = traits_of(world, shot);
  auto renderer = registry.prepare(variant, traits);
  if (variant.backend != asked.backend && !variant.options.user.is_given() &&
      world.device().info().architecture > 0) {
    const double ms = estimate_ms(*renderer, world, shot);
    if (const auto faster = worthwhile_specialization(registry, variant, ms)) {
      const auto failure = attempt([&] { renderer = registry.prepare(*faster, traits); });
      console.note(failure
                       ? fmt::format("auto could not use {}: {}", faster->name(), failure->message)
                       : fmt::format("auto chose {}, because {} would take about {:.0f} s",
                                     faster->name(), variant.name(), ms / 1000));
      if (!failure) return {faster->name(), std::move(renderer)};
    }
  }
  return {choose_variant(text, registry, console).name, std::move(renderer)};
}

void save(const std::shared_ptr<Device>& device, Film& film, Outcome& outcome) {
  const Shot& shot = outcome.shot;
  Stopwatch stopwatch;
  // Compressing takes longest, so the floats are read and hashed meanwhile.
  std::future<std::string> png;
  if (format_of(outcome.output) == ImageFormat::kPng) {
    png = std::async(std::launch::async, [&] {
      DisplayImage display(shot.width, shot.height);
      Darkroom(device, shot.width, shot.height).print(film, shot.tone_map(), display.pixels);
      return encode_png(display);
    });
  }
  const Image image = film.read();
  outcome.hash = hash_of(image);
  outcome.mean = mean_of(image);
  outcome.stages.push_back({"read", stopwatch.lap()});

  const Metadata metadata = provenance(outcome.scene, outcome.variant, shot, outcome.hash);
  if (png.valid()) {
    write_file(outcome.output, with_metadata(png.get(), metadata));
  } else {
    save_image(outcome.output, image, shot.tone_map(), metadata);
  }
  outcome.stages.push_back({"write", stopwatch.lap()});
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

  // A GPU takes as long to wake as a large scene does to read.
  auto waking = std::async(std::launch::async, [&] {
    return registry.device_for(registry.resolve(parse_variant(backend)));
  });
  Stopwatch stopwatch;
  const Scene scene = scene_from(outcome.scene, arguments, console);
  outcome.shot = scene.shot;
  outcome.stages.push_back({"scene", stopwatch.lap()});
  warn_of_surprises(scene, outcome.output, console);

  const World world(waking.get(), scene);
  const auto [name, renderer] = prepare_for(backend, registry, world, scene.shot, console);
  if (!renderer->report().log.empty()) console.note(renderer->report().log);
  outcome.variant = name;
  outcome.device = renderer->device()->info().name;
  for (const Stages& stages : {renderer->report().stages, world.stages()}) {
    outcome.stages.insert(outcome.stages.end(), stages.begin(), stages.end());
  }

  const InterruptGuard guard;
  Film film(renderer->device(), scene.shot.width, scene.shot.height);
  outcome.tally = render_with_progress(*renderer, world, scene.shot, film, console);
  outcome.stages.push_back({"kernel", outcome.tally.kernel_ms});
  save(renderer->device(), film, outcome);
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
           code_flags(),
           machine_flags()},
          {{"render", "The classic scene, to classic.png"},
           {"render weekend --backend=nvrtc:specialize", "With a kernel compiled for this scene"},
           {"render cornell --samples 4096 -o room.exr", "Linear floats, with little noise"},
           {"render balls.csv --background transparent", "Your own spheres, framed for you"}},
          run_render};
}

}  // namespace spherelab
