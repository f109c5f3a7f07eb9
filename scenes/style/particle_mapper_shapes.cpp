// The primitives that a ParticleMapper makes.

#include <algorithm>
#include <map>
#include <numeric>

#include "scenes/model/checked.h"
#include "scenes/particles/bonds.h"
#include "scenes/style/particle_mapper.h"
#include "support/host_memory.h"
#include "support/input_error.h"
#include "support/parallel.h"

namespace spherelab {
namespace {

/// Of particles that one thread styles at a time.
constexpr std::size_t kStyledAtOnce = 1U << 14;

/// In Å for an atom, and else as a share of the particle's own radius.
struct Thickness {
  double for_atom, share;
};

constexpr Thickness kStickBetweenBalls{0.14, 0.18};
constexpr Thickness kStickAlone{0.22, 0.3};
constexpr double kBallShare = 0.5;
constexpr double kThickestStick = 0.6;  ///< Of its ball.

Bonds bonds_under_style(const Particles& particles, const TypeTable& types) {
  std::vector<std::string_view> elements;
  for (const ParticleType& type : types.all()) elements.push_back(type.element.value_or(""));
  // A smaller radius is meant for the ball, and must not part the beads.
  std::vector<float> radii(particles.spheres.size());
  for (std::size_t i = 0; i < radii.size(); ++i)
    radii[i] = static_cast<float>(std::max(types.radius(i), std::abs(types.natural_radius(i))));
  return bonds_of(particles, {.elements = elements, .radii = radii});
}

void add_stick(const Rods& rods, const Particles& particles, Bond bond, const Joint& a,
               const Joint& b) {
  const Vec3 start = particles.spheres[bond[0]].center, end = particles.spheres[bond[1]].center;
  const float radius = std::min(a.radius, b.radius);
  if (widen(a.surface.color) == widen(b.surface.color) && a.surface.material == b.surface.material)
    return rods.add({start, end, radius}, a.surface, bond[0]);
  const Vec3 middle = narrow((widen(start) + widen(end)) * 0.5);
  rods.add({start, middle, radius}, a.surface, bond[0]);
  rods.add({end, middle, radius}, b.surface, bond[1]);
}

}  // namespace

float ParticleMapper::scaled(double radius) const {
  return checked_radius(radius * style_.radius_scale.value_or(1));
}

double ParticleMapper::sphere_radius(std::size_t i) const {
  const ParticleLook& look = looks_.of(i);
  if (look.radius > 0) return look.radius;
  if (look.representation == Representation::kSpheres) return types_.radius(i);
  const ParticleType& type = types_.of(i);
  if (type.radius) return *type.radius;
  const bool is_atom = type.ball_radius > 0;
  const double natural = std::abs(types_.natural_radius(i));
  if (look.representation == Representation::kBallAndStick)
    return is_atom ? type.ball_radius : kBallShare * natural;
  return is_atom ? kStickAlone.for_atom : kStickAlone.share * natural;
}

double ParticleMapper::stick_radius(std::size_t i) const {
  if (looks_.of(i).representation == Representation::kSticks) return sphere_radius(i);
  const double usual = types_.of(i).ball_radius > 0
                           ? kStickBetweenBalls.for_atom
                           : kStickBetweenBalls.share * std::abs(types_.natural_radius(i));
  return std::min(usual, kThickestStick * sphere_radius(i));
}

Surface ParticleMapper::surface_of(std::size_t i) const {
  const ParticleLook& look = looks_.of(i);
  const std::uint32_t own = particles_.surfaces.empty() ? 0 : particles_.surfaces[i].material;
  return {look.painter == ParticleLook::kUnpainted ? coloring_.color_of(i) : paints_[look.painter],
          look.opacity < 1 ? veils_[looks_.index_of(i)] : first_material_ + own};
}

void ParticleMapper::add_materials(Scene& scene) {
  first_material_ = static_cast<std::uint32_t>(scene.materials.size());
  if (particles_.materials.empty()) scene.add_material(diffuse());
  for (const Material& material : particles_.materials) scene.add_material(material);
  for (const StyleRule& rule : looks_.rules())
    paints_.push_back(linear_color(rule.color.value_or(0)));

  // Each opacity costs the renderer a picture, so one that no particle is left with gets none.
  veils_.resize(looks_.all().size());
  std::map<double, std::uint32_t> by_opacity;
  for (std::size_t i = 0; i < particles_.spheres.size() && veils_.size() > 1; ++i) {
    const double opacity = looks_.of(i).opacity;
    std::uint32_t& veil = veils_[looks_.index_of(i)];
    if (opacity == 1 || veil != 0 || !is_shown(i)) continue;
    const auto [entry, is_new] = by_opacity.try_emplace(opacity, scene.materials.size());
    if (is_new) scene.materials.emplace_back(diffuse()).opacity = static_cast<float>(opacity);
    veil = entry->second;
  }
  constexpr std::size_t kMostOpacities = 8;
  if (by_opacity.size() > kMostOpacities) {
    throw InputError("--style has {} different opacities, and a picture can have {}",
                     by_opacity.size(), kMostOpacities);
  }
}

void ParticleMapper::add_spheres(Scene& scene) const {
  const std::size_t count = particles_.spheres.size();
  const std::size_t runs = (count + kStyledAtOnce - 1) / kStyledAtOnce;
  const auto for_each_in = [&](std::size_t run, const auto& use) {
    for (std::size_t i = run * kStyledAtOnce; i < std::min((run + 1) * kStyledAtOnce, count); ++i) {
      if (has_sphere(i)) use(i);
    }
  };
  std::vector<std::size_t> starts(runs + 1, scene.spheres.size());
  parallel_for(runs, 1, [&](std::size_t run, std::size_t /*end*/) {
    std::size_t spheres = 0;
    for_each_in(run, [&](std::size_t /*i*/) { ++spheres; });
    starts[run + 1] = spheres;
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  scene.reserve(starts.back());

  // Growing clears the new spheres. A few runs at a time, they are filled while still in the cache.
  const auto wave = 2 * static_cast<std::size_t>(thread_count());
  for (std::size_t begin = 0; begin < runs; begin += wave) {
    const std::size_t end = std::min(begin + wave, runs);
    scene.grow(starts[end] - starts[begin]);
    parallel_for(end - begin, 1, [&](std::size_t run, std::size_t /*end*/) {
      std::size_t next = starts[begin + run];
      for_each_in(begin + run, [&](std::size_t i) {
        scene.spheres[next] = {particles_.spheres[i].center, scaled(sphere_radius(i))};
        scene.surfaces[next++] = surface_of(i);
      });
    });
  }
}

void ParticleMapper::add_bonds(const Rods& rods) {
  std::vector<Joint> joints(particles_.spheres.size());
  parallel_for(joints.size(), kStyledAtOnce, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (is_shown(i) && looks_.of(i).has_bonds())
        joints[i] = {surface_of(i), scaled(stick_radius(i))};
    }
  });
  if (std::ranges::all_of(joints, [](const Joint& joint) { return joint.radius == 0; })) return;
  // A side chain holds on to the tube, and gives the bond its own radius.
  for (const Guide& guide : guides_) {
    const std::size_t i = guide.particle;
    if (is_shown(i) && looks_.of(i).representation == Representation::kTrace)
      joints[i] = {surface_of(i), HUGE_VALF};
  }

  Bonds bonds = bonds_under_style(particles_, types_);
  std::erase_if(bonds.pairs, [&](Bond bond) {
    const float radius = std::min(joints[bond[0]].radius, joints[bond[1]].radius);
    return radius == 0 || radius == HUGE_VALF;
  });
  Scene& scene = rods.scene;
  const std::size_t most = scene.capsules.size() + 2 * bonds.pairs.size();
  require_host_bytes(most * (sizeof(Capsule) + sizeof(Surface)),
                     fmt::format("{} bonds", bonds.pairs.size()));
  scene.capsules.reserve(most);
  scene.capsule_surfaces.reserve(most);
  for (const Bond bond : bonds.pairs)
    add_stick(rods, particles_, bond, joints[bond[0]], joints[bond[1]]);
  scene.bond_count += bonds.pairs.size();

  const auto is_atom = [](const ParticleType& type) { return type.element.has_value(); };
  if (particles_.topology.bond_list != BondList::kAll &&
      std::ranges::none_of(types_.all(), is_atom)) {
    notes_.emplace_back(
        "bonded the particles that nearly touch; --types names elements, and --topology gives "
        "bonds");
  }
  if (bonds.crowded > 0) {
    notes_.emplace_back("some particles overlap too many others to be given bonds by distance");
  } else if (bonds.pairs.empty()) {
    notes_.emplace_back("no two of the particles that are to have bonds are bonded");
  }
}

void ParticleMapper::add_tubes(const Rods& rods) {
  const std::size_t before = rods.scene.capsules.size();
  add_trace(rods, particles_, guides_, [&](const Guide& guide) -> Joint {
    const ParticleLook& look = looks_.of(guide.particle);
    if (!look.is_traced || !is_shown(guide.particle)) return {};
    return {surface_of(guide.particle),
            scaled(look.trace_radius > 0 ? look.trace_radius : guide.usual_radius)};
  });
  if (rods.scene.capsules.size() == before)
    notes_.emplace_back("as=trace draws nothing: it needs a chain of atoms named CA, C4', P or BB");
}

void ParticleMapper::count_types(Scene& scene) const {
  if (particles_.topology.types.indices.empty()) return;
  std::vector<std::size_t> counts(types_.all().size());
  for (std::size_t i = 0; i < particles_.spheres.size(); ++i) {
    if (is_shown(i)) ++counts[types_.index_of(i)];
  }
  for (std::size_t t = 0; t < counts.size(); ++t) {
    const std::string& name = types_.all()[t].name;
    if (counts[t] > 0 && !name.empty()) scene.type_counts[name] += counts[t];
  }
}

void ParticleMapper::add_to(Scene& scene, const Census& census, Owners* owners) {
  coloring_.choose_colors(census);
  add_materials(scene);
  add_spheres(scene);
  for (std::uint32_t i = 0; owners != nullptr && i < particles_.spheres.size(); ++i) {
    if (has_sphere(i)) owners->spheres.push_back(i);
  }
  if (std::ranges::any_of(looks_.all(), &ParticleLook::has_bonds)) add_bonds({scene, owners});
  if (std::ranges::any_of(looks_.all(), &ParticleLook::is_traced)) add_tubes({scene, owners});
  count_types(scene);
  const bool has_atoms = std::ranges::any_of(
      types_.all(), [](const ParticleType& type) { return type.ball_radius > 0; });
  const bool has_residues = !particles_.topology.is_water.empty();
  if (particles_.unit == LengthUnit::kAngstrom ||
      (particles_.unit == LengthUnit::kAuto && (has_atoms || has_residues)))
    scene.is_in_angstroms = true;
  if (!scene.legend && shows_legend(style_, scene.settings.annotations))
    scene.legend = legend(census);
}

}  // namespace spherelab
