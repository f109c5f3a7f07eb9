#include "app/worker/variant_set.h"

#include <algorithm>
#include <utility>

#include "app/worker/shared_pixels.h"
#include "backends/compile/user_code.h"
#include "backends/launch/launch_file.h"
#include "backends/session/estimate.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

bool has_finished(const std::future<Renderer>& preparing) {
  return preparing.valid() &&
         preparing.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void fail(VariantState& state, const Failure& failure) {
  state.status.failure = failure.code;
  state.status.reason = failure.message;
}

/// Returns whether `work` succeeded, and else makes its failure the state's.
bool succeeds(VariantState& state, const std::function<void()>& work) {
  const auto failure = attempt(work);
  if (failure) fail(state, *failure);
  return !failure;
}

/// Returns whether `start` succeeded. If not, `auto` is left to try its next backend, and any other
/// variant has failed.
bool starts(const Registry& registry, VariantState& state, const std::function<void()>& start) {
  const auto failure = attempt(start);
  if (!failure) return true;
  const bool may_move_on = parse_variant(state.name).backend == "auto" && !state.renderer.kernel;
  if (const auto next =
          may_move_on ? registry.pass_over(state.preparing_variant, *failure) : std::nullopt) {
    state.status.warnings = next->note;
  } else {
    fail(state, *failure);
  }
  return false;
}

/// What the user's files say about how they are to be run. If it throws, nothing has changed.
void read_declarations(const UserCode& code, VariantState& state) {
  const LaunchFile launch = code.launch.empty() ? LaunchFile{} : read_launch_file(code.launch);
  if (launch.size && std::max(launch.size->first, launch.size->second) > SharedPixels::kMostSide) {
    throw InputError("{}: the viewer shows at most {} pixels a side; use render", code.launch,
                     SharedPixels::kMostSide);
  }
  state.status.parameters = declared_parameters(code);
  state.status.has_shader = !code.shader.empty();
  state.status.size = launch.size;
  state.status.takes_time = state.status.has_shader || launch.uses("time");
  state.takes_samples = launch.uses("samples");
}

/// Returns whether its pictures may now differ from those before.
bool collect(const Registry& registry, VariantState& state) {
  VariantStatus& status = state.status;
  Renderer& renderer = state.renderer;
  status.revision = state.preparing_revision;
  const bool is_new = !state.is_tuning || !status.is_ready;
  const auto take = [&] {
    Renderer fresh = state.preparing.get();
    const auto old_size = status.size;
    if (is_new) read_declarations(fresh.variant.options.user, state);
    if (status.is_ready && is_new)
      state.replaced = status.size == old_size ? renderer.kernel : nullptr;
    fresh.film = std::move(renderer.film);
    renderer = std::move(fresh);
  };
  if (status.is_ready || state.is_tuning) {
    const auto failure = attempt(take);
    (state.is_tuning ? status.warnings : status.compile_error) = failure ? failure->message : "";
    if (failure) return false;
  } else if (!starts(registry, state, take)) {
    return false;
  }
  status.warnings = renderer.kernel->report().log;
  status.startup_ms = 0;
  const Kernel& kernel = *state.renderer.kernel;
  status.is_ready = true;
  status.device = kernel.device()->info().name;
  status.registers = kernel.report().registers;
  for (const Stage& stage : kernel.report().stages) {
    if (stage.name != "context") status.startup_ms += stage.ms;  // All share that one.
  }
  return is_new;
}

bool is_out_of_date(const VariantState& state, const VariantSet::TraitsOn& traits_on) {
  if (!state.status.is_ready) return false;
  const Kernel& kernel = *state.renderer.kernel;
  if (!kernel.report().traits && !kernel.report().pipeline) return false;
  const auto traits = traits_on(kernel.device());
  return traits && !kernel.suits(*traits);
}

}  // namespace

bool VariantSet::follow(const std::vector<WantedVariant>& wanted, const TraitsOn& traits_on) {
  for (auto entry = states_.begin(); entry != states_.end();) {
    const auto is_this = [&](const WantedVariant& variant) { return variant.id == entry->first; };
    if (std::ranges::any_of(wanted, is_this)) {
      ++entry;
      continue;
    }
    if (entry->second.preparing.valid()) abandoned_.push_back(std::move(entry->second.preparing));
    entry = states_.erase(entry);
  }
  std::erase_if(abandoned_, has_finished);

  bool has_newcomer = false;
  for (const WantedVariant& variant : wanted) {
    VariantState& state = states_[variant.id];
    state.name = variant.name;
    state.status.id = variant.id;
    state.wanted_revision = variant.revision;
    state.status.warnings.clear();
    state.status.reload.reset();
    const bool is_new = has_finished(state.preparing) && collect(registry_, state);
    if (is_out_of_date(state, traits_on)) {
      state.status.is_ready = false;
      state.replaced.reset();
      state.renderer.film.reset();
    }
    has_newcomer = has_newcomer || (is_new && state.status.is_ready);
  }
  start_next(traits_on);
  return has_newcomer;
}

bool VariantSet::has_variant_preparing() const {
  return std::ranges::any_of(states_,
                             [](const auto& entry) { return entry.second.preparing.valid(); });
}

bool VariantSet::is_preparing() const { return has_variant_preparing() || !abandoned_.empty(); }

void VariantSet::start_next(const TraitsOn& traits_on) {
  if (has_variant_preparing()) return;
  for (auto& entry : states_) {
    VariantState& state = entry.second;
    const auto faster =
        state.status.is_ready ? take_specialization(registry_, state.renderer, 0) : std::nullopt;
    const bool is_current = state.status.is_ready && state.status.revision == state.wanted_revision;
    if ((is_current && !faster) || state.status.failure != ExitCode::kDone) continue;
    Variant variant;
    std::shared_ptr<Device> device;
    const auto resolve = [&] {
      variant = faster ? *faster : registry_.resolve(parse_variant(state.name));
      state.status.files = files_of(variant.options.user).paths;
      device = registry_.device_for(variant);
    };
    if (!succeeds(state, resolve)) continue;
    const bool needs_traits = variant.options.specialize || device->info().is_gpu();
    const auto traits = needs_traits ? traits_on(device) : SceneTraits{};
    if (!traits) continue;
    state.preparing_revision = state.wanted_revision;
    state.preparing_variant = variant;
    state.is_tuning = faster.has_value();
    const bool is_tunable = may_specialize(parse_variant(state.name), variant);
    state.preparing =
        std::async(std::launch::async, [&registry = registry_, variant, traits, is_tunable] {
          return Renderer{.variant = variant,
                          .kernel = registry.prepare(variant, *traits),
                          .has_own_film = true,
                          .may_specialize = is_tunable};
        });
    return;
  }
}

std::vector<VariantState*> VariantSet::ready() {
  std::vector<VariantState*> found;
  for (auto& [id, state] : states_) {
    if (state.status.is_ready) found.push_back(&state);
  }
  return found;
}

VariantState* VariantSet::ready_or_first(VariantId id) {
  const std::vector<VariantState*> all = ready();
  for (VariantState* state : all) {
    if (state->status.id == id) return state;
  }
  return all.empty() ? nullptr : all.front();
}

std::vector<VariantStatus> VariantSet::status() const {
  std::vector<VariantStatus> all;
  for (const auto& [id, state] : states_) all.push_back(state.status);
  return all;
}

}  // namespace spherelab
