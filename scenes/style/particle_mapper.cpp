#include "scenes/style/particle_mapper.h"

#include <algorithm>

#include "scenes/model/checked.h"
#include "scenes/model/statistics.h"
#include "scenes/particles/elements.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

/// Of particles that one thread styles at a time.
constexpr std::size_t kRun = 1U << 14;

/// In Å, for what is no element among atoms. A virtual site must not swallow the atom that it is
/// in.
constexpr double kSiteRadius = 0.5;

/// In `1=A,2=B`, B is not boron.
bool names_only_elements(const Style& style) {
  return std::ranges::all_of(
      style.types, [](const auto& entry) { return element_symbol(entry.second).has_value(); });
}

}  // namespace

StyleDefaults::StyleDefaults(const Particles& particles)
    : types(particles.topology.types.names), column(color_column(particles).labels.names) {
  if (particles.spheres.empty()) return;
  Bounds centers;
  const Bulk bulk = bulk_of(particles.spheres);
  for (const Sphere& sphere : particles.spheres) {
    if (!bulk.is_stray(sphere)) centers.add(widen(sphere.center));
  }
  middle = centers.center();
  if (particles.has_radii) {
    radius = typical_radius(particles.spheres);
  } else if (particles.topology.types_are_elements) {
    radius = kSiteRadius;
  } else {
    radius = std::clamp(typical_spacing(particles.spheres).value_or(1) / 2, limits::kSmallestRadius,
                        limits::kLargestLength);
  }
}

std::string column_for(const Style& style) {
  return has_word(kOwnSources, lower_case(style.color_by)) ? "" : style.color_by;
}

const Property& color_column(const Particles& particles) {
  static const Property kNone;
  return particles.properties.empty() ? kNone : particles.properties.front();
}

bool is_by_numbers(const Style& style, const StyleDefaults& defaults) {
  return !style.color_by.empty() && lower_case(style.color_by) != "type" &&
         defaults.column.labels().empty();
}

ParticleMapper::ParticleMapper(const Particles& particles, const Style& style,
                               const StyleDefaults& defaults)
    : particles_(particles),
      style_(style),
      defaults_(defaults),
      source_(source()),
      hides_water_(has_word(style.hidden, "water") && !particles.topology.is_water.empty()),
      may_hide_(style.slice || !style.hidden.empty()),
      slice_normal_(style.slice ? normalize(*style.slice) : Vec3d{}),
      slice_at_(dot(slice_normal_, defaults.middle)) {
  for (const std::string& label : particles.topology.types.names)
    types_.push_back(type_called(label));
  types_.push_back(type_called(""));
  if (style.slice && style.slice_at) slice_at_ = *style.slice_at * slice_sense();
}

/// Along an axis, `slice_at` is a coordinate, whichever side is cut away.
double ParticleMapper::slice_sense() const {
  return slice_normal_.x == -1 || slice_normal_.y == -1 || slice_normal_.z == -1 ? -1 : 1;
}

ParticleMapper::Source ParticleMapper::source() const {
  const std::string word = lower_case(style_.color_by);
  if (word.empty()) return Source::kOwn;
  if (word == "type") {
    if (particles_.spheres.empty() || !particles_.topology.types.names.empty())
      return Source::kType;
    throw InputError("there are no types to colour by");
  }
  if (!has_word(kOwnSources, word)) {
    return color_column(particles_).labels.names.empty() ? Source::kNumber : Source::kLabel;
  }
  return static_cast<Source>(static_cast<std::size_t>(Source::kX) - 1 +
                             index_of_name("", word, kOwnSources));
}

ParticleMapper::Type ParticleMapper::type_called(const std::string& label) const {
  const auto new_name = entry_for(style_.types, {label});
  Type type{new_name.value_or(label), std::nullopt, kDefaultColor, std::nullopt,
            defaults_.radius,         false};
  if (particles_.topology.types_are_elements) type.element = element_symbol(label);
  if (new_name && names_only_elements(style_)) type.element = element_symbol(*new_name);
  if (type.element) type.default_radius = van_der_waals_radius(*type.element);
  if (!label.empty()) {
    const Srgb usual =
        type.element ? element_color(*type.element) : defaults_.types.color_of(label);
    type.color = linear_color(entry_for(style_.colors, {type.name, label}).value_or(usual));
  } else if (defaults_.types.labels().empty() && particles_.surfaces.empty()) {
    type.color = untyped_color();
  }
  type.radius = entry_for(style_.radii, {type.name, label, ""});
  type.is_hidden = has_word(style_.hidden, type.name) || has_word(style_.hidden, label);
  return type;
}

std::size_t ParticleMapper::type_index(std::size_t i) const {
  return particles_.topology.types.indices.empty() ? types_.size() - 1
                                                   : particles_.topology.types.indices[i];
}

bool ParticleMapper::is_hidden(std::size_t i) const {
  return types_[type_index(i)].is_hidden || (hides_water_ && particles_.topology.is_water[i]) ||
         !(dot(slice_normal_, widen(particles_.spheres[i].center)) <= slice_at_);
}

double ParticleMapper::radius_of(std::size_t i) const {
  const Type& type = types_[type_index(i)];
  return type.radius.value_or(particles_.has_radii ? particles_.spheres[i].radius
                                                   : type.default_radius);
}

double ParticleMapper::value_of(std::size_t i) const {
  switch (source_) {
    case Source::kX:
      return particles_.spheres[i].center.x;
    case Source::kY:
      return particles_.spheres[i].center.y;
    case Source::kZ:
      return particles_.spheres[i].center.z;
    case Source::kRadius:
      return radius_of(i);
    case Source::kIndex:
      return static_cast<double>(i);
    default:
      return color_column(particles_).numbers.at(i);
  }
}

std::optional<Range> ParticleMapper::value_range() const {
  if (source_ < Source::kNumber) return std::nullopt;
  const bool is_position = source_ >= Source::kX && source_ <= Source::kZ;
  const Bulk bulk = is_position ? bulk_of(particles_.spheres) : Bulk{};
  Range range{HUGE_VAL, -HUGE_VAL};
  for (std::size_t i = 0; i < particles_.spheres.size(); ++i) {
    const double value = value_of(i);
    if (std::isfinite(value) && is_visible(i) &&
        !(is_position && bulk.is_stray(particles_.spheres[i])))
      range = {std::min(range.low, value), std::max(range.high, value)};
  }
  return range.low <= range.high ? std::optional(range) : std::nullopt;
}

Vec3 ParticleMapper::label_color(const std::string& label) const {
  if (label.empty()) return kDefaultColor;
  return linear_color(entry_for(style_.colors, {label}).value_or(defaults_.column.color_of(label)));
}

std::vector<std::size_t> ParticleMapper::count_visible(std::span<std::size_t> starts) const {
  std::vector<std::size_t> counts(types_.size());
  const bool are_alike = !may_hide_ && particles_.topology.types.indices.empty();
  std::size_t total = 0;
  for (std::size_t run = 0; run + 1 < starts.size(); ++run) {
    starts[run] = total;
    const std::size_t end = std::min((run + 1) * kRun, particles_.spheres.size());
    if (are_alike) {
      counts.back() = total = end;
      continue;
    }
    for (std::size_t i = run * kRun; i < end; ++i) {
      if (!is_visible(i)) continue;
      ++counts[type_index(i)];
      ++total;
    }
  }
  starts.back() = total;
  return counts;
}

void ParticleMapper::add_to(Scene& scene) const {
  const ColorScale scale(style_.map(), style_.color_range.value_or(Range{0, 1}));
  std::vector<Vec3> label_colors;
  for (const std::string& label : color_column(particles_).labels.names)
    label_colors.push_back(label_color(label));
  const auto first_material = static_cast<std::uint32_t>(scene.materials.size());
  if (particles_.materials.empty()) scene.add_material(diffuse());
  for (const Material& material : particles_.materials) scene.add_material(material);
  const auto surface_of = [&](std::size_t i) {
    Surface surface = particles_.surfaces.empty() ? Surface{kNoColor, 0} : particles_.surfaces[i];
    if (source_ >= Source::kNumber) {
      surface.color = scale.color_of(value_of(i));
    } else if (source_ == Source::kLabel) {
      surface.color = label_colors[color_column(particles_).labels.indices[i]];
    } else if (source_ == Source::kType || surface.color.x == kNoColor.x) {
      surface.color = types_[type_index(i)].color;
    }
    return Surface{surface.color, first_material + surface.material};
  };

  const std::size_t count = particles_.spheres.size();
  const std::size_t runs = (count + kRun - 1) / kRun;
  std::vector<std::size_t> starts(runs + 1);
  const std::vector<std::size_t> counts = count_visible(starts);
  const std::size_t first = scene.spheres.size();
  const double radius_scale = style_.radius_scale.value_or(1);
  const auto fill = [&](std::size_t run) {
    Sphere* sphere = scene.spheres.data() + first + starts[run];
    Surface* surface = scene.surfaces.data() + first + starts[run];
    for (std::size_t i = run * kRun; i < std::min((run + 1) * kRun, count); ++i) {
      if (!is_visible(i)) continue;
      *sphere++ = {particles_.spheres[i].center, checked_radius(radius_of(i) * radius_scale)};
      *surface++ = surface_of(i);
    }
  };
  scene.reserve(first + starts.back());
  // Growing clears the new spheres. A few runs at a time, they are filled while still in the cache.
  const auto wave = 2 * static_cast<std::size_t>(thread_count());
  for (std::size_t begin = 0; begin < runs; begin += wave) {
    const std::size_t end = std::min(begin + wave, runs);
    scene.grow(starts[end] - starts[begin]);
    parallel_for(end - begin, 1, [&](std::size_t i, std::size_t /*end*/) { fill(begin + i); });
  }
  for (std::size_t t = 0; t < types_.size(); ++t) {
    if (counts[t] > 0 && !types_[t].name.empty()) scene.type_counts[types_[t].name] += counts[t];
  }
  if (!scene.legend && style_.color_bar.value_or(source_ != Source::kOwn))
    scene.legend = legend(scale);
}

}  // namespace spherelab
