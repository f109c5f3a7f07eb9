#include "app/worker/commands.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/render/output_name.h"
#include "app/render/picture_record.h"
#include "app/worker/listing_maker.h"
#include "backends/session/adaptive_sampling.h"
#include "backends/session/picture_file.h"
#include "instruments/diff/blame.h"
#include "instruments/diff/diff_report.h"
#include "scenes/load/framing.h"
#include "scenes/load/toml_writer.h"
#include "scenes/settings/table.h"
#include "support/image/image_file.h"
#include "support/text/shell.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// Those that give the shown variant's picture as far as it has come.
Settings settings_so_far(const CommandContext& state) {
  Settings settings = state.session.settings();
  RenderSettings& render = settings.render;
  // Where the first review comes depends on the cap.
  if (render.noise > 0 && state.samples < render.samples)
    render.min_samples = fewest_samples(render);
  if (render.noise == 0) render.min_samples.reset();
  render.samples = state.samples;
  if (render.aov != Aov::kColor) settings.finish.denoise = false;
  // The others are for other variants' shaders.
  std::erase_if(render.parameters, [&](const auto& entry) {
    return !has_word(names_of(state.shown.status.parameters), entry.first);
  });
  return settings;
}

std::string unused_name(const std::string& scene, std::string_view ending) {
  for (int number = 1;; ++number) {
    const fs::path path = fmt::format("{}-{:03}{}", stem_of(scene), number, ending);
    // A large scene file brings a table of the same name.
    if (!exists(path) && !exists(fs::path(path).replace_extension(".csv"))) return path;
  }
}

void pick(const CommandContext& state, PixelPosition pixel, CommandStatus& status) {
  const auto found = state.session.pick(state.shown.renderer.kernel->device(), pixel);
  if (!found) return;
  status.focus_distance = found->depth;
  const Scene& scene = state.session.scene();
  if (found->index < scene.spheres.size()) {
    const Surface& surface = scene.surfaces[found->index];
    status.picked = {found->index, scene.spheres[found->index], surface.color,
                     scene.materials[surface.material]};
  }
  status.particle = state.live.particle_at(found->index);
}

std::string replay_text(const CommandContext& state, PixelPosition pixel) {
  state.session.forget_renderers();
  const Image reference = state.reference.renderer.film->read();
  const Image shown = state.shown.renderer.film->read();
  return replay_as_text(
      replay_pixel(state.session, {state.reference.renderer.variant, reference},
                   {state.shown.renderer.variant, shown}, pixel, {.end_sample = state.samples}),
      state.reference.name, state.shown.name);
}

BlameStatus find_blame(const CommandContext& state) {
  // Every line is rendered anew, so a picture that has refined for minutes would take hours.
  constexpr std::uint32_t kMostSamples = 64;
  const FrameOptions options{.end_sample = std::min(state.samples, kMostSamples)};
  const auto picture_of = [&](const VariantState& side) {
    Renderer renderer{side.renderer.variant, side.renderer.kernel};
    state.session.render(renderer, options);
    return state.session.film_of(renderer).read();
  };
  state.session.forget_renderers();
  const Image reference = picture_of(state.reference);
  const Image shown = picture_of(state.shown);
  const Variant& variant = state.shown.renderer.variant;
  const Blame found = blame_lines(state.session, {state.reference.renderer.variant, reference},
                                  {variant, shown}, options);
  BlameStatus status{{}, found.notes, {shown.width, shown.height, options.end_sample}};
  for (const BlamedLine& line : found.lines) {
    status.lines.push_back({line.file.empty() ? "" : listed_name(line.file, variant.options.user),
                            line.line, line.text, line.cause, line.differing, line.differing_8bit});
  }
  if (status.lines.empty() && status.notes.empty())
    status.notes = {"No line changes this picture."};
  return status;
}

/// Only an EXR holds layers.
const char* picture_ending(const Settings& settings) {
  return settings.finish.layers.none() ? ".png" : ".exr";
}

std::string save_picture(const CommandContext& state) {
  const Scene& scene = state.session.scene();
  const Settings settings = settings_so_far(state);
  std::string path = unused_name(state.live.names().front(), picture_ending(settings));
  const KernelOptions& options = state.shown.renderer.variant.options;
  // Not the session's own, whose settings have the samples that are still to come.
  Finisher finisher;
  const std::shared_ptr<Device>& device = state.shown.renderer.kernel->device();
  const FinishedFrame frame = finisher.finish(device, state.session.scene_on(device), settings,
                                              *state.shown.renderer.film, [] {});
  PictureInfo info{settings,
                   captions_of(scene),
                   state.live.names().front(),
                   state.shown.name,
                   options.user.macros(),
                   Recorder(options, {}, format_of(path), settings.render)
                       .record(settings, scene.own_settings, captions_of(scene), digest_of(scene)),
                   scene.own_settings};
  info.set_denoiser(frame.denoiser);
  save_image(path, frame.film.read(), info, frame.layers);
  return path;
}

std::string save_overlay(const CommandContext& state) {
  const Settings& settings = state.session.settings();
  DisplayImage picture(settings.render.width, settings.render.height);
  if (state.presentation.shows_overlay) {
    picture = draw_overlay(state.reference.renderer.film->read(), state.shown.renderer.film->read(),
                           state.presentation.overlay);
  } else {
    state.display_pass.develop(*state.reference.renderer.film, *state.shown.renderer.film,
                               state.presentation, picture.pixels);
  }
  std::string path = unused_name(state.live.names().front(), "-overlay.png");
  save_display_image(path, picture,
                     {{"Reference", state.reference.name}, {"Variant", state.shown.name}});
  return path;
}

std::string save_scene(const CommandContext& state, const Camera& camera) {
  std::string path = unused_name(state.live.names().front(), ".toml");
  auto description = state.live.description();
  if (description) description->scene.settings.camera = camera;
  if (!description || !write_toml(path, *description))
    write_toml(path, state.session.scene(), camera);
  return path;
}

void make_command(const CommandContext& state, CommandStatus& status) {
  Settings settings = settings_so_far(state);
  std::vector<std::string> names = state.live.names();
  Settings own = state.session.scene().own_settings;
  status.message = "Copied the command";
  // Edits exist nowhere else, so the command needs a file that has them.
  if (state.live.is_edited()) {
    names = {save_scene(state, state.session.settings().camera)};
    own = state.session.settings();
    settings.data = own.data = {};
    status.message += ", and saved " + names.front() + " for it";
  }
  status.command_line = "spherelab render";
  const auto add = [&](const std::string& word) { status.command_line += " " + shell_word(word); };
  for (const std::string& name : names) add(name.starts_with('-') ? "./" + name : name);
  status.command_line +=
      fmt::format(" --backend={} {}", shell_word(state.shown.name), flags_for(settings, own));
  if (settings.finish.layers.any()) add("--output=" + stem_of(names.front()) + ".exr");
  for (const std::string& flag : state.machine_flags) {
    if (!flag.starts_with("--threads=") && !flag.starts_with("--timeout=")) add(flag);
  }
}

void do_command(const WorkerCommand& command, const CommandContext& state, CommandStatus& status) {
  Scene& scene = state.session.scene();
  const PixelPosition pixel{std::min(command.pixel.x, scene.settings.render.width - 1),
                            std::min(command.pixel.y, scene.settings.render.height - 1)};
  switch (command.kind) {
    case WorkerCommand::Kind::kPick:
      return pick(state, pixel, status);
    case WorkerCommand::Kind::kReframe:
      // The session's camera moves only when the viewer asks, which is what starts a new picture.
      status.reframed = scene.settings;
      reframe(scene);
      std::swap(*status.reframed, scene.settings);
      return;
    case WorkerCommand::Kind::kReplay:
      status.replay = replay_text(state, pixel);
      return;
    case WorkerCommand::Kind::kSavePicture:
      status.message = "Saved " + save_picture(state);
      return;
    case WorkerCommand::Kind::kSaveOverlay:
      status.message = "Saved " + save_overlay(state);
      return;
    case WorkerCommand::Kind::kSaveScene: {
      const Camera& keyed = command.keyed.camera;
      status.message =
          "Saved " + save_scene(state, keyed.keys.empty() ? scene.settings.camera : keyed);
      return;
    }
    case WorkerCommand::Kind::kMakeCommand:
      return make_command(state, status);
    case WorkerCommand::Kind::kBlame:
      status.blame = find_blame(state);
      return;
  }
}

}  // namespace

CommandStatus run_command(const WorkerCommand& command, const CommandContext& state) {
  CommandStatus status;
  if (const auto failure = attempt([&] { do_command(command, state, status); }))
    status.message = failure->message;
  return status;
}

}  // namespace spherelab
