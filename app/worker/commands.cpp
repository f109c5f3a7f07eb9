#include "app/worker/commands.h"

#include <fmt/core.h>

#include <algorithm>

#include "app/diff/diff_report.h"
#include "app/render/output_name.h"
#include "app/render/picture_record.h"
#include "backends/session/picture_file.h"
#include "scenes/load/framing.h"
#include "scenes/load/toml_writer.h"
#include "scenes/settings/table.h"
#include "support/image/image_file.h"
#include "support/text/shell.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;

/// Those that give the picture as far as it has come.
Settings settings_so_far(const CommandContext& state) {
  Settings settings = state.session.settings();
  settings.render.samples = state.samples;
  if (settings.render.aov != Aov::kColor) settings.finish.denoise = false;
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
  const Scene& scene = state.session.scene();
  const Surface& surface = scene.surfaces[found->index];
  status.picked = {found->index, scene.spheres[found->index], surface.color,
                   scene.materials[surface.material]};
  status.focus_distance = found->depth;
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
  PictureInfo info{
      settings,
      scene.legend,
      state.live.names().front(),
      state.shown.name,
      options.user.macros(),
      Recorder(options, {}, format_of(path)).record(settings, scene.legend, digest_of(scene))};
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

std::string save_scene(const CommandContext& state) {
  std::string path = unused_name(state.live.names().front(), ".toml");
  const auto description = state.live.description();
  if (!description || !write_toml(path, *description)) write_toml(path, state.session.scene());
  return path;
}

void make_command(const CommandContext& state, CommandStatus& status) {
  // Edits exist nowhere else, so the command needs a file that has them.
  Settings settings = settings_so_far(state);
  std::vector<std::string> names = state.live.names();
  status.message = "Copied the command";
  if (state.live.is_edited()) {
    names = {save_scene(state)};
    settings.data = {};
    status.message += ", and saved " + names.front() + " for it";
  }
  status.command_line = "spherelab render";
  for (const std::string& name : names)
    status.command_line += " " + shell_word(name.starts_with('-') ? "./" + name : name);
  status.command_line +=
      fmt::format(" --backend={} {}", shell_word(state.shown.name), flags_for(settings));
  // It is not among those flags while it is off, and the scene's file may have it on.
  if (state.live.declared_settings().finish.denoise && !settings.finish.denoise)
    status.command_line += " --denoise=false";
  if (settings.finish.layers.any())
    status.command_line += " " + shell_word("--output=" + stem_of(names.front()) + ".exr");
  const UserCode& code = state.shown.renderer.variant.options.user;
  if (code.is_given() && !parse_variant(state.shown.name).options.user.is_given()) {
    status.command_line += " " + shell_word(code.kernel.empty() ? "--shader=" + code.shader
                                                                : "--kernel=" + code.kernel);
  }
  for (const std::string& define : code.defines)
    status.command_line += " " + shell_word("-D" + define);
  for (const std::string& folder : code.include_folders)
    status.command_line += " " + shell_word("-I" + folder);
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
    case WorkerCommand::Kind::kSaveScene:
      status.message = "Saved " + save_scene(state);
      return;
    case WorkerCommand::Kind::kMakeCommand:
      return make_command(state, status);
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
