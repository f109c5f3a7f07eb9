// The ViewerModel's side of the exchange with the worker.

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/viewer/model.h"
#include "app/worker/shared_pixels.h"
#include "support/report/table.h"

namespace spherelab {
namespace {

constexpr int kMostEndingsWithoutAPicture = 3;

/// `settings`, with those that were changed in a scene's file. The rest stay as the user has
/// them.
Settings with_changes(Settings settings, const SceneStatus& before, const SceneStatus& after) {
  for (const Setting& setting : all_settings()) {
    if (setting.get(before.declared) == setting.get(after.declared)) continue;
    const auto value = setting.get(after.settings);
    if (setting.off && (!value || setting.accumulates))
      setting.set(settings, setting.key, *setting.off);
    if (value) setting.set(settings, setting.key, *value);
  }
  if (before.declared.finish != after.declared.finish) settings.finish = after.settings.finish;
  if (before.declared.data != after.declared.data) settings.data = after.settings.data;
  return settings.camera.eye == settings.camera.target ? after.settings : settings;
}

/// Within the declared range; nothing if it is three numbers for one.
std::optional<ParameterValue> fitted(const ParameterValue& value, const ShaderParameter& declared) {
  const auto within = [&](double part) { return std::clamp(part, declared.least, declared.most); };
  if (const auto* const number = std::get_if<double>(&value)) return within(*number);
  if (std::holds_alternative<double>(declared.usual)) return std::nullopt;
  const Vec3d parts = as_vector(value);
  return Vec3d{within(parts.x), within(parts.y), within(parts.z)};
}

}  // namespace

/// A quick scene converges between two moves of the mouse, so it must also have stood for a moment.
bool ViewerModel::wants_visibility() const {
  constexpr double kSettledSeconds = 0.25;
  return lacks_visibility_ && is_converged_ && !state_.is_playing &&
         answered_generation_ == wanted_.generation && now_ - heard_at_ >= kSettledSeconds;
}

bool ViewerModel::has_work() const {
  if (endings_without_a_picture_ >= kMostEndingsWithoutAPicture) return false;
  // Asking is the only way to hear that a compile has ended, and there is no hurry.
  constexpr double kPollSeconds = 0.02;
  const bool can_render = state_.scene && state_.variants.shown() != nullptr;
  return answered_generation_ != wanted_.generation ||
         (can_render && (!is_converged_ || !worker_commands_.empty() || wants_visibility())) ||
         ((state_.variants.any_starting() || state_.variants.any_reloading() ||
           state_.is_listing) &&
          now_ - heard_at_ >= kPollSeconds);
}

void ViewerModel::send_request() {
  Request request = wanted_;
  request.settings = state_.settings;
  request.variants = state_.variants.wanted();
  request.listed = listed_variants();
  if (const VariantRow* shown = state_.variants.shown()) {
    request.shown = shown->id;
    request.reference = state_.variants.reference()->id;
    if (!worker_commands_.empty()) {
      request.command = worker_commands_.front();
      worker_commands_.pop_front();
    }
  }
  request.look = state_.look;
  request.flicker_shows_reference = state_.flicker_shows_reference;
  request.wants_visibility = wants_visibility();
  wanted_.slot = (wanted_.slot + 1) % SharedPixels::kSlots;
  activity_ = {};
  heard_at_ = now_;
  awaited_ = request;
  commands_.emplace_back(std::move(request));
}

void ViewerModel::on(const Activity& activity) {
  activity_ = activity;
  heard_at_ = now_;
}

void ViewerModel::on(const Reply& reply) {
  const Request request = std::exchange(awaited_, std::nullopt).value();
  on(Activity{});
  answered_generation_ = reply.generation;
  needs_drawing_ = true;
  if (!reply.backends.empty()) take_backends(reply.backends);
  take_variants(reply.variants);
  fit_picture_to_window();
  if (!state_.variants.any_starting()) fit_parameters();
  if (!state_.variants.any_takes_time()) state_.is_clock_running = false;
  // A variant that has just become ready may be the one to show.
  if (const VariantRow* shown = state_.variants.shown()) {
    if (shown->id != request.shown || state_.variants.reference()->id != request.reference)
      ++wanted_.generation;
  }

  // With no picture there is nothing to refine until something changes.
  is_converged_ = !reply.picture || reply.picture->samples >= state_.settings.render.samples;
  if (reply.denoising.is_behind) is_converged_ = false;
  state_.denoising = reply.denoising;
  if (!reply.denoising.error.empty()) {
    state_.settings.finish.denoise = false;
    say(reply.denoising.error);
  }
  state_.visibility = reply.visibility;
  lacks_visibility_ = reply.picture && !reply.visibility && !request.wants_visibility;
  if (reply.picture) {
    state_.picture = reply.picture;
    pictured_frame_ = request.settings.data.frame;
    state_.probe = wanted_.probe ? reply.probe : std::nullopt;
    endings_without_a_picture_ = 0;
    commands_.emplace_back(command::ShowPicture{request.slot, *reply.picture});
  }
  if (reply.frame) take_frame(*reply.frame);
  if (reply.command) take_command(*reply.command);
  take_code(reply, request);
  if (request.command && !reply.command) say("There is no picture to work with yet");
  // The worker holds this scene now, even if a later one is wanted, which may fail to load.
  if (reply.scene) take_scene(*reply.scene, request.source);
  const bool has_all_it_will = reply.picture || state_.variants.wanted().empty();
  if (!started_at_ && has_all_it_will && !state_.variants.any_starting()) started_at_ = now_;
}

void ViewerModel::take_backends(const std::vector<BackendStatus>& backends) {
  const bool is_first = std::exchange(state_.backends, backends).empty();
  if (!is_first || !state_.variants.rows().empty()) return;
  bool has_nvrtc = false;
  for (const BackendStatus& backend : backends) {
    if (!backend.obstacle.empty() || backend.name == "cpu") continue;
    state_.variants.add(backend.name);
    has_nvrtc = has_nvrtc || backend.name == "nvrtc";
  }
  if (has_nvrtc) state_.variants.add("nvrtc:math=fast");  // So that there is a difference to see.
  if (state_.variants.rows().empty()) state_.variants.add("cpu");
  ++wanted_.generation;
}

void ViewerModel::take_scene(const SceneStatus& status, const SceneSource& source) {
  state_.scene_error = status.error;
  if (!status.error.empty()) {
    if (state_.scene) commands_.emplace_back(command::Log{status.error});
    return;
  }
  if (status.serial == wanted_.settings_serial) return;  // A new worker has read the same source.

  const bool is_reload = state_.scene && source.names == good_source_.names;
  state_.settings =
      is_reload ? with_changes(state_.settings, *state_.scene, status) : status.settings;
  fit_picture_to_window();
  if (is_reload) say(state_.is_edited ? "Reloaded, without the edits made here" : "Reloaded");
  if (!is_reload) state_.magnifier = {};
  for (const std::string& note : status.notes) commands_.emplace_back(command::Log{note});

  good_source_ = source;
  state_.keys = status.keyed.camera.keys;
  state_.scene = status;
  state_.scene_name = source.names.front();
  state_.frame = {};
  state_.frame.spheres = status.spheres;
  state_.is_playing = state_.is_playing && status.frames > 1;
  if (state_.settings.data.frame >= status.frames) state_.settings.data.frame = 0;
  pictured_frame_ = std::nullopt;
  drop_edits();
  state_.replay.clear();
  state_.variants.forget_timings();
  wanted_.edit_count = 0;
  wanted_.settings_serial = status.serial;
  ++wanted_.generation;
}

void ViewerModel::take_frame(const FrameStatus& status) {
  state_.frame = status;
  if (status.error.empty()) {
    for (const std::string& note : status.notes) say(note);
    return;
  }
  say(status.error);
  state_.is_playing = false;
  state_.settings.data = status.settings.data;
  ++wanted_.generation;
}

void ViewerModel::take_variants(const std::vector<VariantStatus>& all) {
  for (const VariantRow& row : state_.variants.rows()) {
    const auto status =
        std::ranges::find_if(all, [&](const VariantStatus& one) { return one.id == row.id; });
    if (status == all.end()) continue;
    if (!status->reason.empty()) say(status->reason);
    if (!status->warnings.empty()) commands_.emplace_back(command::Log{status->warnings});
    if (status->revision != row.status.revision && !status->compile_error.empty()) {
      commands_.emplace_back(command::Log{status->compile_error});
    }
    if (const auto& reload = status->reload) {
      say(fmt::format("Reloaded {}: {} pixels changed, and a sample went from {} to {} ms",
                      row.name, with_commas(reload->differing), with_digits(reload->old_ms),
                      with_digits(reload->new_ms)));
    }
  }
  state_.variants.take(all);
}

/// After a reload, a parameter may be gone, or have another kind or range.
void ViewerModel::fit_parameters() {
  // A shader that has failed may come back with the next save.
  const auto may_come_back = [](const VariantRow& row) {
    return row.has_failed() && !row.status.files.empty();
  };
  if (!state_.variants.any_shader() || std::ranges::any_of(state_.variants.rows(), may_come_back))
    return;
  ParameterValues& values = state_.settings.render.parameters;
  ParameterValues kept;
  for (const ShaderParameter& declared : state_.variants.parameters()) {
    const auto found = values.find(declared.name);
    if (found == values.end()) continue;
    if (const auto value = fitted(found->second, declared)) kept[declared.name] = *value;
  }
  if (std::exchange(values, kept) != kept) ++wanted_.generation;
}

void ViewerModel::take_command(const CommandStatus& status) {
  if (status.focus_distance) {
    state_.selection = status.picked;
    state_.particle = status.particle;
    change_camera([&](Camera& camera) { camera.focus_distance = status.focus_distance; });
  }
  if (status.reframed) {
    state_.magnifier = {};
    change_camera([&](Camera& camera) { camera = status.reframed->camera; });
  }
  if (!status.replay.empty()) state_.replay = status.replay;
  if (!status.command_line.empty()) commands_.emplace_back(command::Copy{status.command_line});
  if (!status.message.empty()) say(status.message);
}

void ViewerModel::on(const event::WorkerEnded& ended) {
  const std::string reason = activity_.fault.empty() ? "the worker " + ended.how : activity_.fault;
  const VariantRow* const culprit =
      awaited_ ? state_.variants.fail(activity_.variant, reason) : nullptr;
  if (culprit != nullptr) {
    say(fmt::format("{} failed: {}. Restarted without it.", culprit->name, reason));
  } else if (++endings_without_a_picture_ < kMostEndingsWithoutAPicture) {
    say(fmt::format("Restarted, because {}", reason));
  } else {
    for (const WantedVariant& variant : state_.variants.wanted())
      state_.variants.fail(variant.id, reason);
    say(fmt::format("Gave up, because {} again", reason));
    if (!state_.scene) state_.scene_error = reason;
    if (!started_at_) started_at_ = now_;
  }
  // What could not be read, or was being read, is not tried again; the last good scene is.
  if (state_.scene && wanted_.source.serial != good_source_.serial) {
    wanted_.source = {good_source_.names, good_source_.overrides, wanted_.source.serial + 1};
    good_source_.serial = wanted_.settings_serial = wanted_.source.serial;
  }
  state_.variants.restart();
  std::erase_if(worker_commands_, [](const WorkerCommand& command) {
    return command.kind == WorkerCommand::Kind::kBlame;
  });
  state_.is_blaming = state_.is_listing = false;
  awaited_ = std::nullopt;
  activity_ = {};
  ++wanted_.generation;
  commands_.emplace_back(command::RestartWorker{});
}

}  // namespace spherelab
