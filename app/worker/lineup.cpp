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
    if (!entrants_.contains(variant.id)) start(variant);
    Entrant& entrant = entrants_.at(variant.id);
    if (!has_finished(entrant.preparing)) continue;
    collect(entrant);
    has_newcomer = has_newcomer || entrant.news.is_ready;
  }
  return has_newcomer;
}

void Lineup::start(const WantedVariant& wanted) {
  Entrant& entrant = entrants_[wanted.id];
  entrant.name = wanted.name;
  entrant.news.id = wanted.id;
  entrant.preparing = std::async(std::launch::async, [&registry = registry_, name = wanted.name] {
    const Variant variant = registry.resolve(parse_variant(name));
    return Entrant::Prepared{variant, registry.prepare(variant)};
  });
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
