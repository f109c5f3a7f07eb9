// Which particles a ParticleMapper shows, and with what ParticleLook.

#include "scenes/style/particle_mapper.h"

#include <algorithm>

#include "scenes/model/statistics.h"
#include "scenes/select/evaluate.h"
#include "support/input_error.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

template <class Predicate>
Mask mask_where(std::size_t count, const Predicate& holds) {
  Mask mask(count);
  parallel_for(count, 1U << 15, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) mask[i] = holds(i);
  });
  return mask;
}

}  // namespace

ParticleMapper::ParticleMapper(const Particles& particles, const Style& style,
                               const StyleDefaults& defaults)
    : particles_(particles),
      style_(style),
      defaults_(defaults),
      types_(particles, style, defaults),
      columns_(particles, types_.renaming()),
      coloring_(
          blame("--color-by", [&] { return Coloring(columns_, types_, style, defaults, notes_); })),
      looks_(style.bonds.value_or(false) ? Representation::kBallAndStick
                                         : Representation::kSpheres) {
  for (std::string& note : notes_) note.insert(0, "--color-by has the ");
  if (particles.spheres.empty()) return;
  apply_rules();
  hide();
}

Mask ParticleMapper::matches(std::string_view flag, const std::string& condition) {
  std::vector<std::string> unknown;
  Mask mask = blame(flag, [&] { return selected_by(Expression(condition), columns_, unknown); });
  for (const std::string& text : unknown)
    notes_.push_back(fmt::format("{} has the {}", flag, text));
  if (std::ranges::find(mask, 1) == mask.end())
    notes_.push_back(fmt::format("{} {} matches no particle", flag, in_quotes(condition)));
  return mask;
}

Mask ParticleMapper::of_type(std::string_view word) const {
  const auto& all = types_.all();
  const Mask answers =
      mask_where(all.size(), [&](std::size_t t) { return all[t].answers_to(word); });
  return mask_where(particles_.spheres.size(),
                    [&](std::size_t i) { return answers[types_.index_of(i)]; });
}

/// Whether `label` stands for a value of `color_by`. A type of the same name comes first.
bool ParticleMapper::means_word(std::string_view flag, const std::string& label) {
  if (label.empty() || !coloring_.knows(label)) return false;
  if (!types_.knows(label)) return true;
  if (lower_case(style_.color_by) != "element") {
    notes_.push_back(fmt::format("{} takes {} as the type; --select and --style can name the {}",
                                 flag, in_quotes(label), style_.color_by));
  }
  return false;
}

void ParticleMapper::apply_rules() {
  for (const auto& [label, radius] : style_.radii) {
    if (means_word("--radius", label))
      looks_.apply({label, {}, radius, {}, {}}, coloring_.having(label));
  }
  // A type's colour stands out from those of a column, and from the file's own.
  const bool types_give_colors =
      coloring_.source() == Coloring::Source::kType ||
      (coloring_.source() == Coloring::Source::kFile && particles_.surfaces.empty());
  for (const auto& [label, color] : style_.colors) {
    if (!types_give_colors && types_.knows(label) && !coloring_.knows(label))
      looks_.apply({label, color, {}, {}, {}}, of_type(label));
  }
  for (const StyleRule& rule : style_.rules) looks_.apply(rule, matches("--style", rule.selection));
  if (std::ranges::any_of(looks_.all(), &ParticleLook::is_traced)) guides_ = guides_of(particles_);
}

void ParticleMapper::hide_if(const Mask& mask) {
  shown_.resize(mask.size(), 1);
  for (std::size_t i = 0; i < mask.size(); ++i) shown_[i] = mask[i] != 0 ? 0 : shown_[i];
}

/// Along an axis, `slice_at` is a coordinate, whichever side is cut away.
double ParticleMapper::slice_sense() const {
  const Vec3d normal = style_.slice ? normalize(*style_.slice) : Vec3d{};
  return normal.x == -1 || normal.y == -1 || normal.z == -1 ? -1 : 1;
}

void ParticleMapper::hide() {
  const std::size_t count = particles_.spheres.size();
  const std::vector<bool>& is_water = particles_.topology.is_water;
  if (!style_.select.empty()) shown_ = matches("--select", style_.select);
  for (const std::string& label : style_.hidden) {
    hide_if(means_word("--hide", label) ? coloring_.having(label) : of_type(label));
    if (label == "water" && !is_water.empty())
      hide_if(mask_where(count, [&](std::size_t i) { return is_water[i]; }));
  }
  if (style_.slice) {
    const Vec3d normal = normalize(*style_.slice);
    const double at =
        style_.slice_at ? *style_.slice_at * slice_sense() : dot(normal, defaults_.middle);
    hide_if(mask_where(count, [&](std::size_t i) {
      return dot(normal, widen(particles_.spheres[i].center)) > at;
    }));
  }
  if (std::ranges::any_of(looks_.all(), [](const ParticleLook& look) { return look.opacity == 0; }))
    hide_if(mask_where(count, [&](std::size_t i) { return looks_.of(i).opacity == 0; }));
}

/// Empty if all are. Of a traced residue, only the guide is.
Mask ParticleMapper::drawn() const {
  if (looks_.rules().empty()) return shown_;
  Mask mask = mask_where(particles_.spheres.size(), [&](std::size_t i) { return has_sphere(i); });
  for (const Guide& guide : guides_) mask[guide.particle] = is_shown(guide.particle) ? 1 : 0;
  return mask;
}

Census ParticleMapper::census() const {
  Mask counted = drawn();
  Mask paints(looks_.rules().size());
  for (std::size_t i = 0; i < counted.size() && !paints.empty(); ++i) {
    const std::uint32_t painter = looks_.of(i).painter;
    if (counted[i] == 0 || painter == ParticleLook::kUnpainted) continue;
    paints[painter] = 1;
    counted[i] = 0;
  }
  Census census = coloring_.census(counted);
  for (std::size_t rule = 0; rule < paints.size(); ++rule) {
    const StyleRule& painter = looks_.rules()[rule];
    if (paints[rule] != 0) census.rules.emplace(painter.selection, *painter.color);
  }
  return census;
}

std::optional<Range> ParticleMapper::value_range() const {
  if (coloring_.source() != Coloring::Source::kNumbers) return std::nullopt;
  const bool is_position = coloring_.is_position();
  const Bulk bulk = is_position ? bulk_of(particles_.spheres) : Bulk{};
  const Mask counted = drawn();
  Range range{HUGE_VAL, -HUGE_VAL};
  for (std::size_t i = 0; i < particles_.spheres.size(); ++i) {
    const double value = coloring_.number_of(i);
    if (std::isfinite(value) && (counted.empty() || counted[i] != 0) &&
        looks_.of(i).painter == ParticleLook::kUnpainted &&
        !(is_position && bulk.is_stray(particles_.spheres[i])))
      range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range.low <= range.high ? std::optional(range) : std::nullopt;
}

}  // namespace spherelab
