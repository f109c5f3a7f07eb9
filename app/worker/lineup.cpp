#include "app/worker/lineup.h"

#include <algorithm>

namespace spherelab {
namespace {

bool has_finished(const std::future<Entrant::Prepared>& preparing) {
  return preparing.valid() &&
         preparing.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

void collect(Entrant& entrant) {
  VariantNews& news = entrant.news;
  if (const auto failure = attempt([&] { entrant.prepared = entrant.preparing.get(); })) {
    news.failure = failure->code;
    news.reason = failure->message;
    return;
  }
  const Renderer& renderer = *entrant.prepared.renderer;
  news.is_ready = true;
  news.device = renderer.device()->info().name;
  news.registers = renderer.report().registers;
  for (const Stage& stage : renderer.report().stages) {
    if (stage.name != "context") news.startup_ms += stage.ms;  // All share that one.
  }
}

}  // namespace

bool Lineup::follow(const std::vector<WantedVariant>& wanted) {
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
    if (!has_finished(entrant.preparing)) continue;
    collect(entrant);
    has_newcomer = has_newcomer || entrant.news.is_ready;
  }
  start_next();
  return has_newcomer;
}

void Lineup::start_next() {
  const auto is_preparing = [](const auto& entry) { return entry.second.preparing.valid(); };
  if (std::any_of(entrants_.begin(), entrants_.end(), is_preparing)) return;
  for (auto& [id, entrant] : entrants_) {
    if (entrant.news.is_ready || entrant.news.failure != ExitCode::kDone) continue;
    entrant.preparing =
        std::async(std::launch::async, [&registry = registry_, name = entrant.name] {
          const Variant variant = registry.resolve(parse_variant(name));
          return Entrant::Prepared{variant, registry.prepare(variant)};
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
