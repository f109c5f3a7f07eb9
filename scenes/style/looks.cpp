#include "scenes/style/looks.h"

#include <map>
#include <tuple>

namespace spherelab {
namespace {

ParticleLook under_rule(ParticleLook look, const StyleRule& rule, std::size_t number) {
  if (rule.color) look.painter = static_cast<std::uint32_t>(number);
  look.opacity = rule.opacity.value_or(look.opacity);
  if (rule.representation) {
    if (look.is_radius_bound && *rule.representation != look.representation) look.radius = 0;
    look.representation = *rule.representation;
    look.is_traced =
        look.representation == Representation::kTrace || (look.is_traced && look.has_bonds());
  }
  if (rule.radius) {
    look.radius = *rule.radius;
    look.is_radius_bound = rule.representation.has_value();
  }
  if (look.representation == Representation::kTrace) look.trace_radius = look.radius;
  return look;
}

struct LookOrder {
  static auto key(const ParticleLook& look) {
    return std::tie(look.representation, look.painter, look.opacity, look.radius,
                    look.is_radius_bound, look.is_traced, look.trace_radius);
  }
  bool operator()(const ParticleLook& a, const ParticleLook& b) const { return key(a) < key(b); }
};

}  // namespace

void Looks::apply(const StyleRule& rule, const Mask& chosen) {
  constexpr std::uint32_t kUnseen = UINT32_MAX;
  std::map<ParticleLook, std::uint32_t, LookOrder> known;
  for (std::uint32_t i = 0; i < looks_.size(); ++i) known.emplace(looks_[i], i);
  std::vector<std::uint32_t> successors(looks_.size(), kUnseen);
  indices_.resize(chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    if (chosen[i] == 0) continue;
    std::uint32_t& successor = successors[indices_[i]];
    if (successor == kUnseen) {
      const auto [entry, is_new] =
          known.emplace(under_rule(of(i), rule, rules_.size()), looks_.size());
      if (is_new) looks_.push_back(entry->first);
      successor = entry->second;
    }
    indices_[i] = successor;
  }
  rules_.push_back(rule);
}

}  // namespace spherelab
