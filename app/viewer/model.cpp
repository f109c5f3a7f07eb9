#include "app/viewer/model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "app/viewer/camera.h"
#include "app/worker/shared_pixels.h"
#include "backends/compile/variant.h"
#include "scenes/model/checked.h"

namespace spherelab {

std::vector<std::string> variants_for(const UserCode& code) {
  // nvcc's link of the same files is the reference for nvJitLink's.
  if (!code.links.empty() && code.shader.empty()) return {"aot", "lto"};
  if (!code.links.empty()) return {"lto"};
  if (!code.kernel.empty() || !code.launch.empty()) return {"auto"};
  if (!code.shader.empty()) return {std::string(kShaderVariant)};
  return {};
}

ViewerModel::ViewerModel(const ViewerOptions& options)
    : orbits_(options.orbits),
      owes_play_(options.plays),
      owes_blame_(options.pane == Pane::kBlame),
      exit_after_(options.exit_after),
      working_folder_(options.working_folder),
      picker_folder_(working_folder_) {
  state_.is_playing = options.plays;
  state_.shows_code = options.pane != Pane::kPicture;
  state_.look = options.look;
  state_.resolution = options.resolution;
  for (const std::string& name : options.variants) state_.variants.add(name);
  wanted_.source = {options.scene, options.overrides, 1};
  wanted_.generation = 1;
}

ViewerModel::Commands ViewerModel::update(const Event& event) {
  std::visit([this](const auto& happened) { on(happened); }, event);
  follow_pair();
  // Only a tick sends, so that all the events of one frame go in one request.
  const bool is_tick = std::holds_alternative<event::Tick>(event);
  if (is_tick && !awaited_ && has_work()) send_request();
  const bool is_idle = !state_.is_playing && !awaited_ && !has_work() &&
                       !state_.variants.any_starting() && !state_.variants.any_reloading() &&
                       !state_.is_listing;
  if (std::exchange(state_.is_idle, is_idle) != is_idle) needs_drawing_ = true;
  return std::exchange(commands_, {});
}

bool ViewerModel::should_close() const {
  if (was_closed_ || (!state_.scene && !state_.scene_error.empty())) return true;
  if (state_.is_listing || state_.is_blaming || (owes_blame_ && state_.picture)) return false;
  return exit_after_ && started_at_ && now_ - *started_at_ >= *exit_after_;
}

std::optional<Failure> ViewerModel::failure() const {
  if (state_.picture) return std::nullopt;
  if (!state_.scene_error.empty()) return Failure{ExitCode::kBadInput, state_.scene_error};
  for (const VariantRow& row : state_.variants.rows()) {
    if (row.has_failed()) return Failure{row.status.failure, row.status.reason};
  }
  return std::nullopt;
}

void ViewerModel::say(const std::string& message) {
  state_.message = message;
  said_at_ = now_;
  needs_drawing_ = true;
  commands_.emplace_back(command::Log{message});
}

void ViewerModel::on(const event::Tick& tick) {
  constexpr double kRadiansASecond = 0.4;
  constexpr double kMessageSeconds = 6;
  constexpr double kMomentSeconds = 0.3;
  const double elapsed = tick.now - std::exchange(now_, tick.now);
  // A gap this long means that this process was stopped, and the worker most likely with it.
  if (elapsed > kPatienceSeconds / 2) heard_at_ = now_;
  if (orbits_) change_camera([&](Camera& camera) { orbit(camera, kRadiansASecond * elapsed, 0); });

  if (state_.is_playing) play_on();
  if (started_at_ && std::exchange(owes_play_, false) && !state_.is_playing)
    on(event::ClockToggled{});
  if (state_.is_clock_running) {
    state_.settings.render.time = std::min(state_.settings.render.time + elapsed, 1e9);
    ++wanted_.generation;
  }
  if (owes_blame_ && started_at_ && state_.picture &&
      (is_converged_ || orbits_ || state_.is_playing || state_.is_clock_running)) {
    owes_blame_ = false;
    on(event::BlameAsked{});
  }

  const bool flipped = state_.look.mode == ViewMode::kFlicker && std::fmod(now_, 1) < 0.5;
  if (std::exchange(state_.flicker_shows_reference, flipped) != flipped) ++wanted_.generation;

  const auto show = [&](std::string& shown, const std::string& text) {
    if (std::exchange(shown, text) != text) needs_drawing_ = true;
  };
  if (now_ - said_at_ > kMessageSeconds) show(state_.message, "");
  show(state_.long_task, awaited_ && now_ - heard_at_ > kMomentSeconds ? activity_.long_task : "");
  if (awaited_ && activity_.long_task.empty() && now_ - heard_at_ > kPatienceSeconds)
    on(event::WorkerEnded{"stopped answering"});
}

void ViewerModel::on(const event::Drawn& /*drawn*/) {
  const double elapsed = now_ - std::exchange(drawn_at_, now_);
  if (!std::exchange(was_active_, started_at_ && !state_.is_idle) || elapsed <= 0) return;
  active_frames_ += 1;
  active_seconds_ += elapsed;
  state_.recent_fps =
      state_.recent_fps > 0 ? 1 / std::lerp(1 / state_.recent_fps, elapsed, 0.1) : 1 / elapsed;
}

void ViewerModel::fit_picture_to_window() {
  const auto scaled = [&](std::uint32_t side) {
    return std::clamp(static_cast<std::uint32_t>(static_cast<float>(side) * state_.resolution), 1U,
                      SharedPixels::kMostSide);
  };
  const auto size =
      state_.variants.fixed_size().value_or(std::pair(scaled(room_.width), scaled(room_.height)));
  if (size == std::pair(state_.settings.render.width, state_.settings.render.height)) return;
  std::tie(state_.settings.render.width, state_.settings.render.height) = size;
  state_.variants.forget_timings();
  ++wanted_.generation;
}

void ViewerModel::on(const event::Resized& resized) {
  room_ = resized;
  fit_picture_to_window();
}

void ViewerModel::on(const event::Rescaled& rescaled) {
  state_.resolution = std::clamp(rescaled.resolution, 0.05f, 1.0f);
  fit_picture_to_window();
}

void ViewerModel::change_camera(const std::function<void(Camera&)>& move) {
  if (!state_.scene) return;
  Settings settings = state_.settings;
  move(settings.camera);
  on(event::SettingsChanged{settings});
}

void ViewerModel::on(const event::Orbited& orbited) {
  constexpr double kRadiansAPicture = 3;
  change_camera([&](Camera& camera) {
    orbit(camera, kRadiansAPicture * orbited.right, kRadiansAPicture * orbited.down);
  });
}

void ViewerModel::on(const event::Panned& panned) {
  Magnifier& magnifier = state_.magnifier;
  if (magnifier.zoom > 1) {
    magnifier.move(-panned.right * room_.height / room_.width / magnifier.zoom,
                   -panned.down / magnifier.zoom);
  } else {
    change_camera([&](Camera& camera) { pan(camera, panned.right, panned.down); });
  }
}

void ViewerModel::on(const event::Dollied& dollied) {
  change_camera([&](Camera& camera) { dolly(camera, std::pow(0.9, dollied.steps)); });
}

void ViewerModel::on(const event::CameraReset& /*reset*/) {
  state_.magnifier = {};
  change_camera([&](Camera& camera) { camera = state_.scene->settings.camera; });
}

void ViewerModel::on(const event::Magnified& magnified) {
  state_.magnifier.magnify(magnified.factor, magnified.x, magnified.y);
}

void ViewerModel::on(const event::Hovered& hovered) {
  if (!hovered.pixel) state_.probe = std::nullopt;
  if (std::exchange(wanted_.probe, hovered.pixel) != hovered.pixel && hovered.pixel)
    ++wanted_.generation;
}

void ViewerModel::on(const event::WorstPixelAsked& /*asked*/) {
  const VariantRow* const shown = state_.variants.shown();
  if (shown == nullptr || !shown->status.difference || !shown->status.difference->worst) {
    return say("No pixel of the shown variant differs from the reference");
  }
  const PixelPosition worst = *shown->status.difference->worst;
  orbits_ = state_.is_clock_running = false;
  state_.magnifier.zoom = std::clamp(state_.picture->height / 30.0, 1.0, Magnifier::kMostZoom);
  state_.magnifier.center_on((worst.x + 0.5) / state_.picture->width,
                             (worst.y + 0.5) / state_.picture->height);
  on(WorkerCommand{WorkerCommand::Kind::kReplay, worst});
}

void ViewerModel::on(const event::ReplayClosed& /*closed*/) { state_.replay.clear(); }

void ViewerModel::drop_edits() {
  on(event::Deselected{});
  state_.is_edited = false;
  wanted_.edits.clear();
}

void ViewerModel::on(const event::PlayToggled& /*toggled*/) {
  if (state_.scene && state_.scene->frames < 2) on(event::ClockToggled{});
  state_.is_playing = !state_.is_playing && state_.scene && state_.scene->frames > 1;
}

void ViewerModel::on(const event::ClockToggled& /*toggled*/) {
  state_.is_clock_running = !state_.is_clock_running && state_.variants.any_takes_time();
}

void ViewerModel::play_on() {
  // No frame is left out: where reading is slower than this, so is the movie.
  constexpr double kFrameSeconds = 1.0 / 24;
  const std::uint32_t frame = state_.settings.data.frame;
  if (pictured_frame_ != frame || now_ < next_frame_at_) return;
  next_frame_at_ = std::max(next_frame_at_, now_ - kFrameSeconds / 2) + kFrameSeconds;
  on(event::FrameChosen{frame + 1});
}

void ViewerModel::on(const event::LookChanged& changed) {
  state_.look = changed.look;
  state_.look.split = std::clamp(changed.look.split, 0.0f, 1.0f);
  ++wanted_.generation;
}

void ViewerModel::on(const event::SphereChanged& changed) {
  const SphereEdit& edit = changed.edit;
  if (const auto failure = attempt([&] { check_sphere(edit.sphere, edit.color, edit.material); }))
    return say(failure->message);
  std::erase_if(wanted_.edits,
                [&](const SphereEdit& earlier) { return earlier.index == edit.index; });
  wanted_.edits.push_back(edit);
  state_.selection = edit;
  state_.is_edited = true;
  ++wanted_.edit_count;
  ++wanted_.generation;
}

void ViewerModel::on(const event::Deselected& /*deselected*/) {
  state_.selection = std::nullopt;
  state_.particle = std::nullopt;
}

void ViewerModel::on(const event::VariantAdded& added) {
  if (const auto failure = attempt([&] { parse_variant(added.name); }))
    return say(failure->message);
  state_.variants.add(added.name);
  endings_without_a_picture_ = 0;
  ++wanted_.generation;
}

void ViewerModel::on(const event::VariantRemoved& removed) {
  state_.variants.remove(removed.id);
  ++wanted_.generation;
}

void ViewerModel::on(const event::VariantRetried& retried) {
  state_.variants.retry(retried.id);
  endings_without_a_picture_ = 0;
  ++wanted_.generation;
}

void ViewerModel::on(const event::VariantShown& shown) {
  state_.variants.show(shown.id);
  ++wanted_.generation;
}

void ViewerModel::on(const event::ReferenceChosen& chosen) {
  state_.variants.refer_to(chosen.id);
  ++wanted_.generation;
}

void ViewerModel::on(const event::Opened& opened) {
  wanted_.source = {opened.names, {}, wanted_.source.serial + 1};
  ++wanted_.generation;
}

void ViewerModel::on(const event::FileChanged& /*changed*/) {
  wanted_.source = {good_source_.names, good_source_.overrides, wanted_.source.serial + 1};
  ++wanted_.generation;
}

void ViewerModel::on(const event::CodeChanged& changed) {
  state_.variants.reload(changed.id);
  state_.code.take(std::nullopt);  // Its lines have moved.
  endings_without_a_picture_ = 0;
  ++wanted_.generation;
}

void ViewerModel::on(const event::HelpToggled& /*toggled*/) {
  state_.shows_help = !state_.shows_help;
}
void ViewerModel::on(const event::PanelsToggled& /*toggled*/) {
  state_.shows_panels = !state_.shows_panels;
}

void ViewerModel::on(const event::TimingsToggled& /*toggled*/) {
  state_.wants_timings = !state_.shows_timings();
}

void ViewerModel::on(const event::Closed& /*closed*/) { was_closed_ = true; }

void ViewerModel::on(const WorkerCommand& command) {
  if (state_.variants.shown() == nullptr) return say("No variant is running");
  worker_commands_.push_back(command);
  if (command.kind == WorkerCommand::Kind::kSaveScene && state_.keys.size() > 1)
    worker_commands_.back().keyed.camera = keyed_camera();
}

}  // namespace spherelab
