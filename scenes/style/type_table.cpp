#include "scenes/style/type_table.h"

#include <algorithm>

#include "scenes/particles/elements.h"

namespace spherelab {

TypeTable::TypeTable(const Particles& particles, const Style& style, const StyleDefaults& defaults)
    : particles_(particles),
      style_(style),
      defaults_(defaults),
      names_only_elements_(std::ranges::all_of(
          style.types, [](const auto& entry) { return element_symbol(entry.second).has_value(); })),
      has_anions_(std::ranges::any_of(defaults.types.labels(), [&](const std::string& label) {
        return kind_of_element(element_of(label).value_or("")) == ElementKind::kAnion;
      })) {
  for (const std::string& label : particles.topology.types.names) types_.push_back(labelled(label));
  types_.push_back(labelled(""));
}

std::optional<std::string_view> TypeTable::element_of(const std::string& label) const {
  if (const auto name = entry_for(style_.types, {label}); name && names_only_elements_)
    return element_symbol(*name);
  return particles_.topology.types_are_elements ? element_symbol(label) : std::nullopt;
}

ParticleType TypeTable::labelled(const std::string& label) const {
  ParticleType type{label,
                    entry_for(style_.types, {label}).value_or(label),
                    element_of(label),
                    kDefaultColor,
                    std::nullopt,
                    defaults_.radius,
                    0};
  if (type.element) {
    type.default_radius = atomic_radius(*type.element, has_anions_);
    // Hydrogen's is 0.29 Å and carbon's 0.42, which leaves half of a bond to see.
    if (!particles_.has_radii) type.ball_radius = 0.2 + 0.3 * covalent_radius(*type.element);
  }
  if (!label.empty()) {
    const Srgb usual =
        type.element ? element_color(*type.element) : defaults_.types.color_of(label);
    type.color = linear_color(entry_for(style_.colors, {type.name, label}).value_or(usual));
  } else if (defaults_.types.labels().empty() && particles_.surfaces.empty()) {
    type.color = untyped_color();
  }
  type.radius = entry_for(style_.radii, {type.name, label, ""});
  return type;
}

bool TypeTable::knows(std::string_view word) const {
  const auto answers = [&](const std::string& label) {
    return label == word || entry_for(style_.types, {label}) == word;
  };
  return std::ranges::any_of(particles_.topology.types.names, answers) ||
         std::ranges::any_of(defaults_.types.labels(), answers);
}

Renaming TypeTable::renaming() const {
  Renaming renaming{{}, {}, [this](std::size_t particle) { return radius(particle); }};
  for (const ParticleType& type : std::span(types_).first(types_.size() - 1)) {
    renaming.types.push_back(type.name);
    renaming.elements.emplace_back(type.element.value_or(""));
  }
  return renaming;
}

}  // namespace spherelab
