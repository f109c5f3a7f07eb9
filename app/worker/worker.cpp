#include "app/worker/worker.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "app/worker/commands.h"
#include "app/worker/reload.h"
#include "backends/session/legend_painter.h"

namespace spherelab {

Reply Worker::step(const Request& request) {
  Reply reply;
  reply.generation = request.generation;
  announce_work();
  const bool is_first = source_serial_ == 0;
  if (std::exchange(source_serial_, request.source.serial) != request.source.serial) {
    announce_({kNoVariant, "Reading " + request.source.names.front(), ""});
    reply.scene = live_.load(request.source);
  }
  if (is_first) reply.backends = probe_backends();

  const bool has_settings = live_.serial() != 0 && live_.serial() == request.settings_serial;
  if (has_settings && live_.needs_restyling(request))
    announce_({kNoVariant, "Reading the frame", ""});
  if (has_settings && live_.follow(request)) samples_ = 0;
  if (has_settings) reply.frame = live_.take_frame_status();
  const auto traits_on = [&](const std::shared_ptr<Device>& device) -> std::optional<SceneTraits> {
    if (!has_settings) return std::nullopt;
    return traits_of(device_scene_on(device, kNoVariant), live_.scene().settings);
  };
  // A newcomer starts all over, because variants are only ever compared at equal samples.
  if (variants_.follow(request.variants, traits_on)) samples_ = 0;
  announce_work();
  for (VariantState* state : variants_.ready()) state->status.sample_ms = std::nullopt;
  if (has_settings && !variants_.ready().empty()) {
    if (samples_ == 0) start_over();
    compare_reloads();
    if (samples_ < live_.scene().settings.render.samples) refine();
    present(request, reply);
  }
  reply.variants = variants_.status();
  return reply;
}

/// While the driver compiles PTX for one thread it answers no other, for longer than the viewer
/// would wait. A kernel that hangs meanwhile is still caught, by the GPU's own timeout.
void Worker::announce_work(const VariantState* running) const {
  const bool may_use_gpu =
      running == nullptr || running->prepared.kernel->device()->info().is_gpu();
  announce_({running != nullptr ? running->status.id : kNoVariant,
             may_use_gpu && variants_.is_preparing() ? "Loading a kernel" : "", ""});
}

std::vector<BackendStatus> Worker::probe_backends() const {
  announce_({kNoVariant, "Starting CUDA", ""});
  std::vector<BackendStatus> backends;
  for (const std::string_view name : registry_.names()) {
    const auto obstacle = registry_.obstacle(name);
    backends.push_back({std::string(name), obstacle ? Unavailable(*obstacle).what() : ""});
  }
  return backends;
}

const DeviceScene& Worker::device_scene_on(const std::shared_ptr<Device>& device,
                                           VariantId for_whom) {
  if (!live_.has_device_scene_on(*device)) announce_({for_whom, "Indexing the spheres", ""});
  return live_.device_scene_on(device);
}

void Worker::start_over() {
  const Settings& settings = live_.scene().settings;
  // What was learnt of one workload's cost says nothing of another's.
  if (const Workload workload{live_.serial(), settings.render.integrator, settings.render.aov,
                              settings.render.depth, live_.scene().spheres.empty()};
      std::exchange(workload_, workload) != workload) {
    sample_ms_ = HUGE_VAL;
    for (VariantState* state : variants_.ready()) state->scheduler.reset();
  }
  const bool is_resized = std::exchange(size_, {settings.render.width, settings.render.height}) !=
                          std::pair(settings.render.width, settings.render.height);
  std::shared_ptr<Device> best;
  for (VariantState* state : variants_.ready()) {
    const std::shared_ptr<Device>& device = state->prepared.kernel->device();
    if (!best || device->info().is_gpu()) best = device;
    device_scene_on(device, state->status.id);
    if (is_resized || !state->film)
      state->film.emplace(device, settings.render.width, settings.render.height).erase();
  }
  if (std::exchange(display_pass_device_, best.get()) != best.get() || is_resized) {
    display_pass_.emplace(best, settings.render.width, settings.render.height);
    pins_ = {};
    for (std::uint32_t slot = 0; slot < pins_.size(); ++slot) {
      pins_[slot] = best->pin(std::as_writable_bytes(
          pixels_.slot(slot).first(std::size_t{settings.render.width} * settings.render.height)));
    }
  }
}

void Worker::compare_reloads() {
  for (VariantState* state : variants_.ready()) {
    const std::unique_ptr<Kernel> old = std::move(state->replaced);
    if (!old) continue;
    const DeviceScene& device_scene = live_.device_scene_on(old->device());
    if (!old->suits(traits_of(device_scene, live_.scene().settings))) continue;
    const auto still_running = [&](double /*fraction*/) { announce_work(state); };
    still_running(0);
    state->status.reload = compare_versions(*old, *state->prepared.kernel, device_scene,
                                            live_.scene().settings, still_running);
  }
}

void Worker::refine() {
  // While the view keeps changing, every step is a first one, and must fit in a frame of the
  // window.
  constexpr double kFirstStepMs = 4;
  constexpr double kLaterStepMs = 30;
  const Settings& settings = live_.scene().settings;
  const double affordable = (samples_ == 0 ? kFirstStepMs : kLaterStepMs) / sample_ms_;
  std::uint32_t count = std::bit_floor(
      static_cast<std::uint32_t>(std::clamp(affordable, 1.0, std::max(16.0, 1.0 * samples_))));
  // Whitted's lone sample goes through the centre, so no `render` gives the first of several.
  if (samples_ == 0 && settings.render.integrator == Integrator::kWhitted)
    count = std::max(count, 2U);
  count = std::min(count, settings.render.samples - samples_);

  // Whoever goes first shares the machine with the drawing of the window, so they take turns.
  std::vector<VariantState*> order = variants_.ready();
  std::rotate(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(++steps_ % order.size()),
              order.end());
  double total_ms = 0;
  for (VariantState* state : order) {
    const auto still_running = [&](double /*fraction*/) { announce_work(state); };
    still_running(0);
    Kernel& kernel = *state->prepared.kernel;
    const DeviceScene& device_scene = live_.device_scene_on(kernel.device());
    if (!state->scheduler) state->scheduler = cautious_scheduler(device_scene, settings);
    const Tally tally =
        render_frame(kernel, device_scene, settings, *state->film, *state->scheduler,
                     {.count_rays = true,
                      .on_progress = still_running,
                      .first_sample = samples_,
                      .end_sample = samples_ + count});
    state->status.sample_ms = tally.kernel_ms / count;
    state->status.sample_rays = tally.rays / count;
    total_ms += tally.kernel_ms;
  }
  sample_ms_ = total_ms / count;
  samples_ += count;
}

void Worker::present(const Request& request, Reply& reply) {
  announce_work();
  VariantState& reference = *variants_.ready_or_first(request.reference);
  VariantState& shown = *variants_.ready_or_first(request.shown);
  for (VariantState* state : variants_.ready()) {
    state->status.difference = state == &reference
                                   ? FilmDifference{}
                                   : display_pass_->compare(*reference.film, *state->film);
  }
  const Presentation presentation = presentation_for(request);
  display_pass_->develop(*reference.film, *shown.film, presentation, pixels_.slot(request.slot));
  const auto [width, height] = size_;
  if (!presentation.shows_overlay)
    draw_legend({pixels_.slot(request.slot), width, height}, live_.scene().legend,
                live_.scene().settings);
  reply.picture = {width, height, samples_};
  if (const auto at = request.probe; at && at->x < width && at->y < height) {
    reply.probe = {*at, reference.film->read(*at), shown.film->read(*at)};
  }
  if (request.command) {
    announce_({kNoVariant, "Working", ""});
    reply.command = run_command(*request.command, {registry_, live_, shown, reference,
                                                   *display_pass_, presentation, samples_});
  }
}

Presentation Worker::presentation_for(const Request& request) {
  using kernel::OverlayMode;
  const Look& look = request.look;
  const Settings& settings = live_.scene().settings;
  Presentation presentation{{OverlayMode::kHeat, settings.tone_map(), {}, look.gain}};
  presentation.shows_overlay = look.mode == ViewMode::kHeat || look.mode == ViewMode::kMask ||
                               look.mode == ViewMode::kSigned;
  if (look.mode == ViewMode::kMask) presentation.overlay.mode = OverlayMode::kMask;
  if (look.mode == ViewMode::kSigned) presentation.overlay.mode = OverlayMode::kSigned;
  if (look.mode == ViewMode::kSplit)
    presentation.split =
        static_cast<std::uint32_t>(look.split * static_cast<float>(settings.render.width));
  if (look.mode == ViewMode::kFlicker && request.flicker_shows_reference)
    presentation.split = settings.render.width;
  return presentation;
}

}  // namespace spherelab
