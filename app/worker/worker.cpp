#include "app/worker/worker.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "app/worker/commands.h"
#include "backends/session/annotation_painter.h"

namespace spherelab {

Reply Worker::step(const Request& request) {
  Reply reply;
  reply.generation = request.generation;
  announce_work();
  const bool is_first = source_serial_ == 0;
  if (std::exchange(source_serial_, request.source.serial) != request.source.serial) {
    announce_({kNoVariant, "Reading " + request.source.names.front(), ""});
    reply.scene = live_.load(request.source, request.settings.render);
  }
  if (is_first) reply.backends = probe_backends();

  const bool has_settings = live_.serial() != 0 && live_.serial() == request.settings_serial;
  if (has_settings) follow_settings(request, reply);
  const auto traits_on = [&](const std::shared_ptr<Device>& device) -> std::optional<SceneTraits> {
    if (!has_settings) return std::nullopt;
    upload_to(device, kNoVariant);
    return session_.traits_on(device);
  };
  // A newcomer starts all over, because variants are only ever compared at equal samples.
  if (variants_.follow(request.variants, traits_on)) samples_ = 0;
  announce_work();
  for (VariantState* state : variants_.ready()) state->status.sample_ms = std::nullopt;
  if (has_settings && can_render()) {
    if (samples_ == 0) start_over();
    compare_reloads();
    if (samples_ < session_.settings().render.samples) refine();
    present(request, reply);
  }
  if (has_settings) reply.listing = listings_.follow(request.listed, traits_on);
  if (reply.listing) announce_({kNoVariant, "Sending the code", ""});
  reply.has_listings_to_come = listings_.is_behind();
  reply.variants = variants_.status();
  return reply;
}

void Worker::follow_settings(const Request& request, Reply& reply) {
  if (live_.needs_restyling(request)) announce_({kNoVariant, "Reading the frame", ""});
  const bool has_new_pictures = live_.needs_pictures(request);
  if (has_new_pictures) announce_({kNoVariant, "Reading the picture", ""});
  if (live_.follow(request)) samples_ = 0;
  reply.frame = live_.take_frame_status();
  if (!has_new_pictures) return;
  // Now, while silence is not taken for a hang.
  for (const VariantState* state : variants_.ready())
    upload_to(state->renderer.kernel->device(), kNoVariant);
}

/// The first kernel with a size built in has to wait until the viewer asks for that size.
bool Worker::can_render() {
  const RenderSettings& render = session_.settings().render;
  for (const VariantState* state : variants_.ready()) {
    if (state->status.size) return state->status.size == std::pair(render.width, render.height);
  }
  return !variants_.ready().empty();
}

/// While the driver compiles PTX for one thread it answers no other, for longer than the viewer
/// would wait. A kernel that hangs meanwhile is still caught, by the GPU's own timeout.
void Worker::announce_work(const VariantState* running) const {
  const bool may_use_gpu =
      running == nullptr || running->renderer.kernel->device()->info().is_gpu();
  announce_({running != nullptr ? running->status.id : kNoVariant,
             may_use_gpu && variants_.is_preparing() ? "Loading a kernel" : "", ""});
}

std::vector<BackendStatus> Worker::probe_backends() const {
  announce_({kNoVariant, "Starting CUDA", ""});
  std::vector<BackendStatus> backends;
  for (const std::string_view name : session_.registry().names()) {
    const auto obstacle = session_.registry().obstacle(name);
    backends.push_back({std::string(name), obstacle ? Unavailable(*obstacle).what() : ""});
  }
  return backends;
}

void Worker::upload_to(const std::shared_ptr<Device>& device, VariantId for_whom) {
  if (!session_.is_on(device)) announce_({for_whom, "Indexing the spheres", ""});
  session_.scene_on(device);
}

void Worker::start_over() {
  denoiser_.forget();
  if (std::exchange(workload_, session_.workload()) != session_.workload()) sample_ms_ = HUGE_VAL;
  std::shared_ptr<Device> best;
  for (VariantState* state : variants_.ready()) {
    const std::shared_ptr<Device>& device = state->renderer.kernel->device();
    if (!best || device->info().is_gpu()) best = device;
    upload_to(device, state->status.id);
  }
  const RenderSettings& render = session_.settings().render;
  const decltype(display_fits_) needed{render.width, render.height, best.get()};
  if (std::exchange(display_fits_, needed) == needed) return;
  display_pass_.emplace(best, render.width, render.height);
  pins_ = {};
  for (std::uint32_t slot = 0; slot < pins_.size(); ++slot)
    pins_[slot] = best->pin(std::as_writable_bytes(pixels_.slot(slot).first(render.pixel_count())));
}

/// Sets each variant's new code against its old, on a few samples.
void Worker::compare_reloads() {
  const std::uint32_t samples = std::min(session_.settings().render.samples, 2U);
  for (VariantState* state : variants_.ready()) {
    Renderer before{.kernel = std::move(state->replaced), .has_own_film = true};
    Renderer after{.kernel = state->renderer.kernel, .has_own_film = true};

    if (!before.kernel || !before.kernel->suits(session_.traits_on(before.kernel->device())))
      continue;
    const FrameOptions options{.on_progress = [&](double /*fraction*/) { announce_work(state); },
                               .end_sample = samples};
    const auto sample_ms = [&](Renderer& renderer) {
      announce_work(state);
      session_.render(renderer,
                      options);  // It pays for first launches, and for the scheduler's caution.
      return session_.render(renderer, options).kernel_ms / state->work_to_add(samples, 0);
    };
    state->status.reload = {sample_ms(before), sample_ms(after),
                            display_pass_->compare(*before.film, *after.film).differing};
  }
}

void Worker::refine() {
  // While the view keeps changing, every step is a first one, and must fit in a frame of the
  // window.
  constexpr double kFirstStepMs = 4;
  constexpr double kLaterStepMs = 30;
  const Settings& settings = session_.settings();
  // An overlay that the host draws for each step must not take most of the time.
  const double later_ms = std::max(kLaterStepMs, host_comparison_.paint_ms());
  host_comparison_.forget();
  const double affordable = (samples_ == 0 ? kFirstStepMs : later_ms) / sample_ms_;
  std::uint32_t count = std::bit_floor(
      static_cast<std::uint32_t>(std::clamp(affordable, 1.0, std::max(16.0, 1.0 * samples_))));
  // Whitted's lone sample goes through the centre, so no `render` gives the first of several.
  if (samples_ == 0 && settings.render.integrator == Integrator::kWhitted)
    count = std::max(count, 2U);
  // Where every step takes all samples again, doubling them keeps the waste to a half.
  for (const VariantState* state : variants_.ready()) {
    if (state->takes_samples) count = std::max(count, samples_);
  }
  count = std::min(count, settings.render.samples - samples_);

  // Whoever goes first shares the machine with the drawing of the window, so they take turns.
  std::vector<VariantState*> order = variants_.ready();
  std::rotate(order.begin(), order.begin() + static_cast<std::ptrdiff_t>(++steps_ % order.size()),
              order.end());
  double total_ms = 0;
  for (VariantState* state : order) {
    const auto still_running = [&](double /*fraction*/) { announce_work(state); };
    still_running(0);
    const Tally tally = session_.render(state->renderer, {.count_rays = true,
                                                          .on_progress = still_running,
                                                          .first_sample = samples_,
                                                          .end_sample = samples_ + count});
    const std::uint32_t work = state->work_to_add(count, samples_);
    state->status.sample_ms = tally.kernel_ms / work;
    state->status.sample_rays = tally.rays / work;
    total_ms += tally.kernel_ms;
  }
  sample_ms_ = total_ms / count;
  samples_ += count;
}

/// Variants are compared as their kernels leave them, so an overlay is never denoised.
Film& Worker::film_to_show(const Request& request, VariantState& shown, Reply& reply) {
  const Settings& settings = session_.settings();
  if (!settings.finish.denoise || settings.render.aov != Aov::kColor ||
      request.look.mode != ViewMode::kOff)
    return *shown.renderer.film;
  reply.denoising = denoiser_.follow(session_, shown.status.id, shown.renderer, samples_,
                                     [&] { announce_work(); });
  return denoiser_.film() != nullptr ? *denoiser_.film() : *shown.renderer.film;
}

void Worker::present(const Request& request, Reply& reply) {
  announce_work();
  VariantState& reference = *variants_.ready_or_first(request.reference);
  VariantState& shown = *variants_.ready_or_first(request.shown);
  for (VariantState* state : variants_.ready()) {
    state->status.difference =
        state == &reference
            ? FilmDifference{}
            : display_pass_->compare(*reference.renderer.film, *state->renderer.film);
  }
  const Presentation presentation = presentation_for(request);
  host_comparison_.choose(reference, shown, presentation.overlay.tone_map);
  const bool is_on_host = is_drawn_on_host(presentation.overlay.mode);
  if (is_on_host || request.wants_visibility) announce_({kNoVariant, "Comparing", ""});
  if (request.wants_visibility) host_comparison_.measure();
  if (is_on_host) {
    host_comparison_.paint(presentation.overlay, pixels_.slot(request.slot));
  } else {
    display_pass_->develop(*reference.renderer.film, film_to_show(request, shown, reply),
                           presentation, pixels_.slot(request.slot));
  }
  reply.visibility =
      shown.status.difference->differing == 0 ? Visibility{} : host_comparison_.visibility();
  const auto [width, height] = shown.renderer.film->size();
  if (!presentation.shows_overlay)
    annotate({pixels_.slot(request.slot), width, height}, captions_of(session_.scene()),
             session_.settings());
  reply.picture = {width, height, samples_};
  if (const auto at = request.probe; at && at->x < width && at->y < height) {
    reply.probe = {*at, reference.renderer.film->read(*at), shown.renderer.film->read(*at)};
  }
  if (request.command) {
    const bool blames = request.command->kind == WorkerCommand::Kind::kBlame;
    announce_({kNoVariant, blames ? "Trying the lines one by one" : "Working", ""});
    reply.command =
        run_command(*request.command, {session_, live_, shown, reference, *display_pass_,
                                       presentation, samples_, machine_flags_});
  }
}

Presentation Worker::presentation_for(const Request& request) {
  const Look& look = request.look;
  const Settings& settings = session_.settings();
  Presentation presentation{{OverlayMode::kHeat, settings.tone_map(), {}, look.gain}};
  if (const std::string_view name = kViewModeNames.of(look.mode);
      has_word(kOverlayNames.words, name)) {
    presentation.shows_overlay = true;
    presentation.overlay.mode = kOverlayNames.parse(name);
  }
  if (look.mode == ViewMode::kSplit)
    presentation.split =
        static_cast<std::uint32_t>(look.split * static_cast<float>(settings.render.width));
  if (look.mode == ViewMode::kFlicker && request.flicker_shows_reference)
    presentation.split = settings.render.width;
  return presentation;
}

}  // namespace spherelab
