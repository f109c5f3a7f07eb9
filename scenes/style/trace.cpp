#include "scenes/style/trace.h"

#include <algorithm>
#include <span>

#include "scenes/select/residues.h"
#include "support/text/names.h"

namespace spherelab {
namespace {

/// Lengths are in Å.
struct GuideAtom {
  std::string_view name;
  ResidueKind chain;
  double longest_step, radius;
};

/// In a residue with several, the earliest here counts.
constexpr std::array<GuideAtom, 6> kGuideAtoms{{{"CA", ResidueKind::kProtein, 4.6, 0.6},
                                                {"BB", ResidueKind::kProtein, 5.5, 0.6},
                                                {"C4'", ResidueKind::kNucleic, 8, 1},
                                                {"C4*", ResidueKind::kNucleic, 8, 1},
                                                {"P", ResidueKind::kNucleic, 8.5, 1},
                                                {"BB1", ResidueKind::kNucleic, 8.5, 1}}};

/// A residue of unknown name may be a modified one, but a lipid has a P too, and calcium is CA.
bool may_guide(const GuideAtom& atom, ResidueKind residue) {
  return residue == atom.chain ||
         (residue >= ResidueKind::kLigand && (atom.name != "P" || residue == ResidueKind::kNone));
}

/// The tangents of the natural cubic spline. Unlike Catmull and Rom's, it keeps a helix round.
std::vector<Vec3d> spline_tangents(const std::vector<Vec3d>& points) {
  const std::size_t last = points.size() - 1;
  std::vector<Vec3d> tangents(points.size());
  std::vector<double> upper(points.size());
  for (std::size_t i = 0; i <= last; ++i) {
    const std::size_t before = i == 0 ? 0 : i - 1;
    upper[i] = 1 / ((i == 0 || i == last ? 2 : 4) - upper[before]);
    tangents[i] =
        ((points[std::min(i + 1, last)] - points[before]) * 3 - tangents[before]) * upper[i];
  }
  for (std::size_t i = last; i-- > 0;) tangents[i] = tangents[i] - tangents[i + 1] * upper[i];
  return tangents;
}

void add_tube(const Rods& rods, const Particles& particles, std::span<const Guide> guides,
              std::span<const Joint> joints) {
  constexpr int kPieces = 10;  // Between two residues. The colour changes after half of them.
  std::vector<Vec3d> points;
  for (const Guide& guide : guides)
    points.push_back(widen(particles.spheres[guide.particle].center));
  const std::vector<Vec3d> tangents = spline_tangents(points);
  for (std::size_t i = 0; i + 1 < points.size(); ++i) {
    const auto at = [&](int piece) {
      const double t = 1.0 * piece / kPieces, s = 1 - t;
      return narrow((points[i] * (1 + 2 * t) + tangents[i] * t) * (s * s) +
                    (points[i + 1] * (1 + 2 * s) - tangents[i + 1] * s) * (t * t));
    };
    for (int piece = 0; piece < kPieces; ++piece) {
      const std::size_t own = 2 * piece < kPieces ? i : i + 1;
      rods.add({at(piece), at(piece + 1), joints[own].radius}, joints[own].surface,
               guides[own].particle);
    }
  }
}

}  // namespace

std::vector<Guide> guides_of(const Particles& particles) {
  const Property* names = particles.property("name");
  if (names == nullptr) return {};
  std::vector<const GuideAtom*> by_name;
  for (const std::string& name : names->labels.names) {
    const auto* const found = std::ranges::find(kGuideAtoms, name, &GuideAtom::name);
    by_name.push_back(found == kGuideAtoms.end() ? nullptr : found);
  }
  const Property* residues = particles.property("residue");
  const Property* numbers = particles.property("resid");
  const Property* chains = particles.property("chain");
  std::vector<ResidueKind> kinds;
  if (residues != nullptr)
    std::ranges::transform(residues->labels.names, std::back_inserter(kinds), kind_of_residue);

  std::vector<std::pair<std::uint32_t, const GuideAtom*>> atoms;
  for (std::uint32_t i = 0; i < names->labels.indices.size(); ++i) {
    const GuideAtom* atom = by_name[names->labels.indices[i]];
    if (atom == nullptr) continue;
    const bool is_named = residues != nullptr && !kinds.empty();
    if (!may_guide(*atom, is_named ? kinds[residues->labels.indices[i]] : ResidueKind::kNone))
      continue;
    const bool is_rival = !atoms.empty() && atoms.back().second != atom &&
                          agree_in(numbers, atoms.back().first, i) &&
                          agree_in(chains, atoms.back().first, i);
    if (!is_rival) atoms.emplace_back(i, atom);
    if (atom < atoms.back().second) atoms.back() = {i, atom};
  }

  const double angstrom = particles.unit == LengthUnit::kNanometre ? 0.1 : 1;
  std::vector<Guide> guides;
  for (std::size_t k = 0; k < atoms.size(); ++k) {
    const auto [i, atom] = atoms[k];
    const auto [before, earlier] = atoms[k == 0 ? 0 : k - 1];
    const double step =
        length(widen(particles.spheres[i].center - particles.spheres[before].center));
    guides.push_back({i,
                      step > 0 && step <= atom->longest_step * angstrom &&
                          atom->chain == earlier->chain && agree_in(chains, before, i),
                      atom->radius * angstrom});
  }
  return guides;
}

void add_trace(const Rods& rods, const Particles& particles, const std::vector<Guide>& guides,
               const std::function<Joint(const Guide&)>& joint_of) {
  std::vector<Joint> joints(guides.size());
  std::ranges::transform(guides, joints.begin(), joint_of);
  for (std::size_t begin = 0, end = 0; begin < guides.size(); begin = end) {
    end = begin + 1;
    if (joints[begin].radius == 0) continue;
    while (end < guides.size() && guides[end].follows && joints[end].radius > 0) ++end;
    if (end - begin == 1) continue;
    add_tube(rods, particles, std::span(guides).subspan(begin, end - begin),
             std::span(joints).subspan(begin, end - begin));
  }
}

}  // namespace spherelab
