#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <utility>

#include "app/cli/interrupt.h"
#include "app/cli/progress_bar.h"
#include "app/cli/render_order.h"
#include "app/cli/render_outcome.h"
#include "app/cli/shared_flags.h"
#include "app/render/frame_jobs.h"
#include "app/render/resume.h"
#include "backends/compile/shader_parameters.h"
#include "support/files/output_file.h"
#include "support/host_memory.h"
#include "support/image/image_file.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

void warn_of_surprises(const Scene& scene, const Order& order, const Console& console) {
  const Settings& settings = scene.settings;
  const std::string output = order.output.of(0);
  if (settings.render.background.kind == BackgroundKind::kTransparent && !has_alpha(order.format)) {
    console.note(output +
                 " has no alpha channel, so the background is black; PNG and EXR have one");
  }
  if (const auto note =
          note_on_lost_annotations(output, order.format, captions_of(scene), settings))
    console.note(*note);
  if (settings.render.integrator == Integrator::kWhitted &&
      std::ranges::none_of(scene.materials, kernel::emits)) {
    console.note("no sphere emits light, so whitted shows diffuse ones black; path and ao do not");
  }
}

void protect_inputs(const std::vector<FrameJob>& jobs, const OutputName& output, const Scene& scene,
                    const Arguments& arguments) {
  std::vector<std::string> outputs;
  outputs.reserve(jobs.size());
  for (const FrameJob& job : jobs) outputs.push_back(output.of(job.number));
  std::vector<std::string> inputs = code_files_from(arguments);
  inputs.insert(inputs.end(), scene.files.begin(), scene.files.end());
  require_distinct(outputs, inputs);
}

ExitCode run_render(const Arguments& arguments, const Console& console) {
  const Order order(arguments);
  if (order.is_sequence()) keep_freed_memory();
  const Registry registry = Registry::standard(order.machine);
  const Variant asked = registry.completed(parse_variant(order.backend));
  registry.check(asked);
  note_idle_macros({{order.backend, asked}}, registry, console.notes());

  // A GPU takes as long to wake as a large scene does to read.
  auto waking =
      std::async(std::launch::async, [&] { return registry.device_for(registry.resolve(asked)); });
  Stopwatch stopwatch;
  Sequence sequence(scene_names_from(arguments), given_settings(arguments));
  const Schedule schedule = order.schedule_for(sequence, console);
  if (order.is_sequence()) sequence.watch_values();
  const Framing framing = order.pacing.turn ? Framing::kAllRound : Framing::kOneSide;
  const bool resumes = arguments.is_on("resume");
  Beginning beginning = resumes && order.is_sequence()
                            ? begin_as_before(sequence, schedule, order.output, framing)
                            : Beginning{sequence.begin(schedule.span(), framing),
                                        {schedule.span(), schedule.runs_to_the_end()}};
  Scene& scene = beginning.scene;
  for (const std::string& note : scene.notes) console.note(note);
  if (const auto note = check_shader_settings(scene.settings.render, {{order.backend, asked}}))
    console.note(*note);
  if (!order.video) require_room_for_layers(order.output.of(0), scene.settings);
  require_finishable(scene.settings);
  warn_of_surprises(scene, order, console);
  const double scene_ms = stopwatch.lap();

  std::vector<FrameJob> jobs = schedule.jobs_of(order.shard);
  protect_inputs(jobs, order.output, scene, arguments);
  const Destination destination{
      order.output,
      {asked.options, order.is_sequence() ? std::optional(beginning.suited) : std::nullopt,
       order.format, scene.settings.render},
      resumes,
      order.format,
      order.video};
  Outcome outcome{
      sequence.name(), order.backend, "",
      jobs.size() == 1 || order.video ? order.output.of(jobs[0].number) : order.output.text(),
      scene.settings};
  const auto on_note = [&](const std::string& note) { console.note(note); };
  if (resumes) {
    const std::size_t all = jobs.size();
    outcome.redone = drop_finished(
        jobs, {sequence, scene, asked.options, destination.recorder, order.output}, on_note);
    outcome.skipped = all - jobs.size();
    tell_why(outcome.redone, console);
  }

  outcome.device = waking.get()->info().name;
  Variant running;
  std::optional<InterruptGuard> guard;
  ProgressBar bar(console, "rendering");
  const auto on_ready = [&](const Renderer& renderer) {
    if (!guard) guard.emplace();  // Not before, so that Ctrl-C ends a compile at once.
    if (std::exchange(running, renderer.variant) != renderer.variant) {
      outcome.device = renderer.kernel->device()->info().name;
      const bool is_tuned =
          renderer.variant.options != asked.options;  // The session tells of that.
      outcome.variant =
          is_tuned ? running.name() : choose_variant(order.backend, registry, console.notes()).name;
    }
    // What `auto` chooses depends on the machine, and the files of a sequence must not.
    const std::string& name = order.is_sequence() ? order.backend : outcome.variant;
    return asked.options.user.is_given() ? registry.completed(parse_variant(name)).name() : name;
  };
  const auto on_progress = [&](double fraction) {
    InterruptGuard::check();
    bar.show(fraction);
  };
  Session session(registry, std::move(scene));
  stopwatch.lap();
  try {
    outcome.results =
        render_jobs(session, asked, sequence, jobs, destination, {on_ready, on_progress, on_note});
  } catch (const InputError&) {
    InterruptGuard::check();  // Ctrl-C reaches ffmpeg too, and its end may be noticed first.
    throw;
  }
  outcome.seconds = stopwatch.lap() / 1000;
  if (!jobs.empty()) add_stages(outcome.results.stages, {{"scene", scene_ms}});
  bar.clear();
  report(outcome, arguments, console);
  return ExitCode::kDone;
}

}  // namespace

Subcommand render_command() {
  return {"render",
          "[SCENE...]",
          SIZE_MAX,
          "Render a scene to an image file, or a trajectory to many or to a movie",
          {{"Flags",
            {{"backend", "VARIANT", "What runs the kernel (default auto)"},
             {"output", "FILE",
              ".png, .ppm, .pfm, .exr, or - for PNG on standard output; %04d is the number of a "
              "frame. A movie is .mp4, .mov, .mkv, .webm or .gif (default SCENE.png)",
              'o'},
             json_flag()}},
           {"Sequences",
            {{"frames", "A:B[:STEP]|all",
              "From A up to but not including B; negative ones count from the end"},
             {"turntable", "N", "Go once round the target in N pictures"},
             {"pictures", "N", "Make this many in all, of one frame or spread over several"},
             {"fps", "N", "Pictures a second, in a movie (default 30)"},
             {"resume", "", "Keep the pictures whose frame and settings have not changed"},
             {"shard", "I/N", "Render only share I of N, from 0, for a job array"},
             {"distribute", "",
              "Under mpirun or srun: each rank takes a share, and a GPU of its node"}}},
           camera_flags(),
           picture_flags(),
           finish_flags(),
           particle_flags(),
           code_flags(),
           machine_flags()},
          {{"render", "The classic scene, to classic.png"},
           {"render 4hhb.pdb --color-by chain", "A molecule, framed and lit for a figure"},
           {"render run.dump --frames all --cell", "A trajectory, to run-0000.png and so on"},
           {"render run.dump --label 'step {step}' -o run.mp4", "The same as a movie"},
           {"render weekend --backend=nvrtc:specialize", "With a kernel compiled for this scene"},
           {"render cornell --samples 4096 -o room.exr", "Linear floats, with little noise"},
           {"render cornell --samples 32 --denoise", "Clean much sooner, but only an estimate"},
           {"render balls.csv --background transparent", "Your own spheres, framed for you"}},
          run_render};
}

}  // namespace spherelab
