#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <utility>

#include "app/cli/interrupt.h"
#include "app/cli/progress_bar.h"
#include "app/cli/shared_flags.h"
#include "app/image/image_file.h"
#include "app/render/filming.h"
#include "app/render/rank.h"
#include "app/report/json.h"
#include "backends/estimate.h"
#include "scenes/input_error.h"
#include "scenes/limits.h"
#include "scenes/text/numbers.h"

namespace spherelab {
namespace {

/// What the flags ask for, checked before any file is read.
struct Order {
  explicit Order(const Arguments& arguments);

  bool is_sequence() const { return frames || turn; }

  std::optional<FrameSlice> frames;
  std::optional<std::uint32_t> turn;
  Shard shard;
  MachineOptions machine;
  std::string backend;
  OutputName output{""};
};

Order::Order(const Arguments& arguments)
    : machine(machine_from(arguments)), backend(arguments.value("backend").value_or("auto")) {
  if (const auto text = arguments.value("frames")) {
    if (arguments.value("frame")) throw InputError("give --frame or --frames, not both");
    frames = blame("--frames", [&] { return parse_frames(*text); });
  }
  if (const auto text = arguments.value("turntable"))
    turn = parse_whole("--turntable", *text, 1, limits::kFrames);
  if (const auto text = arguments.value("shard"))
    shard = blame("--shard", [&] { return parse_shard(*text); });
  if (arguments.is_on("distribute")) {
    const Rank rank = rank_from_environment();
    shard = shard.divided(rank.shard);
    machine.gpu.wraps_around = !arguments.value("device");
    if (machine.gpu.wraps_around) machine.gpu.ordinal = static_cast<int>(rank.on_node);
  }
  const auto given = arguments.value("output");
  output = given ? OutputName(*given)
                 : OutputName::after(scene_names_from(arguments).front(), is_sequence());
  check_image_output(output.of(0), arguments);
  if (output.text() == "-" && (shard.count > 1 || arguments.is_on("resume"))) {
    throw InputError("--shard, --distribute and --resume need files, not -o -");
  }
}

struct Outcome {
  std::string scene, variant, device, output;
  Shot shot;
  std::size_t skipped = 0;
  Footage footage;
  double seconds = 0;
};

void warn_of_surprises(const Scene& scene, const std::string& output, const Console& console) {
  const Shot& shot = scene.shot;
  if (shot.background.kind == BackgroundKind::kTransparent && !has_alpha(format_of(output))) {
    console.note(output +
                 " has no alpha channel, so the background is black; PNG and EXR have one");
  }
  if (scene.legend && shot.style.color_bar && is_linear(format_of(output))) {
    console.note(output + " holds only light, so it has no colour bar; PNG and PPM have one");
  }
  if (shot.integrator == Integrator::kWhitted &&
      std::none_of(scene.materials.begin(), scene.materials.end(), kernel::emits)) {
    console.note("no sphere emits light, so whitted shows diffuse ones black; path and ao do not");
  }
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

Json to_json(const Outcome& outcome) {
  const Footage& footage = outcome.footage;
  Json timing = Json::object();
  for (const Stage& stage : footage.stages) timing[stage.name] = stage.ms;
  const bool any = !footage.pictures.empty();
  Json json{{"scene", outcome.scene},
            {"backend", outcome.variant},
            {"device", outcome.device},
            {"output", outcome.output},
            {"width", outcome.shot.width},
            {"height", outcome.shot.height},
            {"samples", outcome.shot.samples},
            {"hash", any ? Json(footage.pictures.back().hash) : Json()},
            {"mean", any ? Json(footage.pictures.back().mean) : Json()},
            {"non_finite", footage.tally.non_finite},
            {"timing_ms", timing},
            {"skipped", outcome.skipped},
            {"frames", Json::array()}};
  for (const WrittenPicture& picture : footage.pictures) {
    json["frames"].push_back({{"frame", picture.frame},
                              {"output", picture.output},
                              {"hash", picture.hash},
                              {"mean", picture.mean}});
  }
  return json;
}

void report(const Outcome& outcome, const Arguments& arguments, const Console& console) {
  const auto& [pictures, tally, stages] = outcome.footage;
  if (tally.non_finite > 0)
    console.note(fmt::format("{} samples were not finite and were left out", tally.non_finite));
  if (arguments.is_on("json")) return print(to_text(to_json(outcome)));
  if (outcome.skipped > 0)
    console.note(fmt::format("kept {} that had been finished", outcome.skipped));
  if (pictures.empty()) return console.note("there was nothing left to render");
  const Shot& shot = outcome.shot;
  const std::string pace =
      pictures.size() == 1 ? fmt::format("{:.2f} ms", tally.kernel_ms)
                           : fmt::format("{} pictures at {:.1f} a second", pictures.size(),
                                         static_cast<double>(pictures.size()) / outcome.seconds);
  console.note(fmt::format("wrote {}: {}x{}, {} sample{}, {} with {} on {}", outcome.output,
                           shot.width, shot.height, shot.samples, shot.samples == 1 ? "" : "s",
                           pace, outcome.variant, outcome.device));
}

Schedule schedule_for(const Order& order, Sequence& sequence, const Arguments& arguments,
                      const Console& console) {
  const std::int64_t only = sequence.declared_shot().style.frame;
  if (!order.is_sequence() && !arguments.value("frame") && sequence.is_series()) {
    console.note(fmt::format("this is frame {} of a series; --frames all renders every one", only));
  }
  const Schedule schedule(sequence, order.frames.value_or(FrameSlice{only, only + 1}), order.turn);
  if (schedule.size() > 1 && order.output.text() != "-" && !order.output.is_numbered()) {
    throw InputError("{} pictures cannot share the name {}; put %04d in it", schedule.size(),
                     order.output.text());
  }
  return schedule;
}

ExitCode run_render(const Arguments& arguments, const Console& console) {
  const Order order(arguments);
  const Registry registry = Registry::standard(order.machine);
  registry.check(parse_variant(order.backend));

  // A GPU takes as long to wake as a large scene does to read.
  auto waking = std::async(std::launch::async, [&] {
    return registry.device_for(registry.resolve(parse_variant(order.backend)));
  });
  Stopwatch stopwatch;
  Sequence sequence = sequence_from(scene_names_from(arguments), arguments);
  const Schedule schedule = schedule_for(order, sequence, arguments, console);
  Scene scene =
      sequence.begin(schedule.span(), order.turn ? Framing::kAllRound : Framing::kOneSide);
  for (const std::string& note : scene.notes) console.note(note);
  warn_of_surprises(scene, order.output.of(0), console);
  const double scene_ms = stopwatch.lap();

  std::vector<Take> takes = schedule.takes_of(order.shard);
  Outcome outcome{sequence.name(),
                  order.backend,
                  "",
                  takes.size() == 1 ? order.output.of(takes[0].number) : order.output.text(),
                  scene.shot,
                  0,
                  {},
                  0};
  if (arguments.is_on("resume")) {
    outcome.skipped = std::erase_if(takes, [&](const Take& take) {
      return is_finished(order.output.of(take.number), shot_of(take, scene.shot));
    });
  }

  const std::shared_ptr<Device> device = waking.get();
  outcome.device = device->info().name;
  std::optional<InterruptGuard> guard;
  ProgressBar bar(console, "rendering");
  const auto prepare = [&](const World& world, const Shot& shot) {
    auto [name, renderer] = prepare_for(outcome.variant, registry, world, shot, console);
    if (!renderer->report().log.empty()) console.note(renderer->report().log);
    outcome.variant = name;
    if (!guard) guard.emplace();
    return std::move(renderer);
  };
  // What `auto` chooses depends on the machine, and the files of a sequence must not.
  const auto credit = [&] { return order.is_sequence() ? order.backend : outcome.variant; };
  const auto on_progress = [&](double fraction) {
    InterruptGuard::check();
    bar.show(fraction);
  };
  const auto on_note = [&](const std::string& note) { console.note(note); };
  stopwatch.lap();
  outcome.footage = film_takes(sequence, std::move(scene), takes, order.output,
                               {device, prepare, credit, on_progress, on_note});
  outcome.seconds = stopwatch.lap() / 1000;
  if (!takes.empty()) outcome.footage.stages.front().ms += scene_ms;
  bar.clear();
  report(outcome, arguments, console);
  return ExitCode::kDone;
}

}  // namespace

Command render_command() {
  return {"render",
          "[SCENE...]",
          SIZE_MAX,
          "Render a scene to an image file, or a trajectory to many",
          {{"Flags",
            {{"backend", "VARIANT", "What runs the kernel (default auto)"},
             {"output", "FILE",
              ".png, .ppm, .pfm, .exr, or - for PNG on standard output; %04d is the number of a "
              "frame (default SCENE.png)",
              'o'},
             json_flag()}},
           {"Sequences",
            {{"frames", "A:B[:STEP]|all",
              "From A up to but not including B; negative ones count from the end"},
             {"turntable", "N", "Go once round the target in N pictures"},
             {"resume", "", "Keep the pictures that are finished"},
             {"shard", "I/N", "Render only share I of N, from 0, for a job array"},
             {"distribute", "",
              "Under mpirun or srun: each rank takes a share, and a GPU of its node"}}},
           camera_flags(),
           picture_flags(),
           particle_flags(),
           code_flags(),
           machine_flags()},
          {{"render", "The classic scene, to classic.png"},
           {"render 4hhb.pdb --color-by chain", "A molecule, framed and lit for a figure"},
           {"render run.dump --frames all --cell", "A trajectory, to run-0000.png and so on"},
           {"render weekend --backend=nvrtc:specialize", "With a kernel compiled for this scene"},
           {"render cornell --samples 4096 -o room.exr", "Linear floats, with little noise"},
           {"render balls.csv --background transparent", "Your own spheres, framed for you"}},
          run_render};
}

}  // namespace spherelab
