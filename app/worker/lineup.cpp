#include "app/worker/lineup.h"

#include <algorithm>
#include <utility>

#include "backends/compile/user_code.h"

namespace spherelab {
namespace {

bool has_finished(const std::future<Entrant::Prepared>& preparing) {
  return preparing.valid() &&
         preparing.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

/// Returns whether `work` succeeded, and else makes its failure the entrant's.
bool succeeds(Entrant& entrant, const std::function<void()>& work) {
  const auto failure = attempt(work);
  if (failure) {
    entrant.news.failure = failure->code;
    entrant.news.reason = failure->message;
  }
  return !failure;
}

void collect(Entrant& entrant) {
  VariantNews& news = entrant.news;
  news.revision = entrant.preparing_revision;
  const auto take = [&] {
    Entrant::Prepared old = std::exchange(entrant.prepared, entrant.preparing.get());
    if (news.is_ready) entrant.replaced = std::move(old.renderer);
  };
  if (news.is_ready) {
    const auto failure = attempt(take);
    news.compile_error = failure ? failure->message : "";
    if (failure) return;
  } else if (!succeeds(entrant, take)) {
    return;
  }
  entrant.pacer.reset();
  news.warnings = entrant.prepared.renderer->report().log;
  news.startup_ms = 0;
  const Renderer& renderer = *entrant.prepared.renderer;
  news.is_ready = true;
  news.device = renderer.device()->info().name;
  news.registers = renderer.report().registers;
  for (const Stage& stage : renderer.report().stages) {
    if (stage.name != "context") news.startup_ms += stage.ms;  // All share that one.
  }
}

bool is_out_of_date(const Entrant& entrant, const Lineup::TraitsOn& traits_on) {
  if (!entrant.news.is_ready) return false;
  const Renderer& renderer = *entrant.prepared.renderer;
  if (!renderer.report().traits && !renderer.report().pipeline) return false;
  const auto traits = traits_on(renderer.device());
  return traits && !renderer.suits(*traits);
}

}  // namespace

bool Lineup::follow(const std::vector<WantedVariant>& wanted, const TraitsOn& traits_on) {
  for (auto entry = entrants_.begin(); entry != entrants_.end();) {
    const auto is_this = [&](const WantedVariant& variant) { return variant.id == entry->first; };
    if (std::any_of(wanted.begin(), wanted.end(), is_this)) {
      ++entry;
      continue;
    }
    if (entry->second.preparing.valid()) abandoned_.push_back(std::move(entry->second.preparing));
    entry = entrants_.erase(entry);
  }
  std::erase_if(abandoned_, has_finished);

  bool has_newcomer = false;
  for (const WantedVariant& variant : wanted) {
    Entrant& entrant = entrants_[variant.id];
    entrant.name = variant.name;
    entrant.news.id = variant.id;
    entrant.wanted_revision = variant.revision;
    entrant.news.warnings.clear();
    entrant.news.reload.reset();
    const bool is_new = has_finished(entrant.preparing);
    if (is_new) collect(entrant);
    if (is_out_of_date(entrant, traits_on)) {
      entrant.news.is_ready = false;
      entrant.replaced.reset();
      entrant.film.reset();
      entrant.pacer.reset();
    }
    has_newcomer =
        has_newcomer || (is_new && entrant.news.is_ready && entrant.news.compile_error.empty());
  }
  start_next(traits_on);
  return has_newcomer;
}

bool Lineup::has_entrant_preparing() const {
  return std::any_of(entrants_.begin(), entrants_.end(),
                     [](const auto& entry) { return entry.second.preparing.valid(); });
}

bool Lineup::is_preparing() const { return has_entrant_preparing() || !abandoned_.empty(); }

void Lineup::start_next(const TraitsOn& traits_on) {
  if (has_entrant_preparing()) return;
  for (auto& entry : entrants_) {
    Entrant& entrant = entry.second;
    const bool is_current =
        entrant.news.is_ready && entrant.news.revision == entrant.wanted_revision;
    if (is_current || entrant.news.failure != ExitCode::kDone) continue;
    Variant variant;
    std::shared_ptr<Device> device;
    const auto resolve = [&] {
      variant = registry_.resolve(parse_variant(entrant.name));
      entrant.news.files = files_of(variant.options.user).paths;
      device = registry_.device_for(variant);
    };
    if (!succeeds(entrant, resolve)) continue;
    const bool depends_on_shot = variant.options.specialize || device->info().is_gpu();
    const auto traits = depends_on_shot ? traits_on(device) : SceneTraits{};
    if (!traits) continue;
    entrant.preparing_revision = entrant.wanted_revision;
    entrant.preparing = std::async(std::launch::async, [&registry = registry_, variant, traits] {
      return Entrant::Prepared{variant, registry.prepare(variant, *traits)};
    });
    return;
  }
}

std::vector<Entrant*> Lineup::ready() {
  std::vector<Entrant*> found;
  for (auto& [id, entrant] : entrants_) {
    if (entrant.news.is_ready) found.push_back(&entrant);
  }
  return found;
}

Entrant* Lineup::ready_or_first(VariantId id) {
  const std::vector<Entrant*> all = ready();
  for (Entrant* entrant : all) {
    if (entrant->news.id == id) return entrant;
  }
  return all.empty() ? nullptr : all.front();
}

std::vector<VariantNews> Lineup::news() const {
  std::vector<VariantNews> all;
  for (const auto& [id, entrant] : entrants_) all.push_back(entrant.news);
  return all;
}

}  // namespace spherelab
