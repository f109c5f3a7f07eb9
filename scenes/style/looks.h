#pragma once

#include <cstdint>
#include <vector>

#include "scenes/model/style.h"
#include "scenes/select/program.h"

namespace spherelab {

/// What the rules of a style come to for one particle.
struct ParticleLook {
  static constexpr std::uint32_t kUnpainted = UINT32_MAX;

  Representation representation = Representation::kSpheres;
  std::uint32_t painter = kUnpainted;  ///< The rule that gives its colour.
  double opacity = 1;
  double radius = 0;             ///< 0 if no rule gives one.
  bool is_radius_bound = false;  ///< It came with the representation, and goes with it.

  /// Sticks are laid over a trace, which would otherwise break wherever a residue is shown.
  bool is_traced = false;
  double trace_radius = 0;

  bool has_bonds() const {
    return representation == Representation::kBallAndStick ||
           representation == Representation::kSticks;
  }
};

/// The ParticleLook of each particle, of which there are few different ones.
class Looks {
 public:
  explicit Looks(Representation usual) : looks_{{usual}} {}

  /// Over the rules before it.
  void apply(const StyleRule& rule, const Mask& chosen);

  /// All that have been applied.
  const std::vector<StyleRule>& rules() const { return rules_; }

  /// Some may no longer belong to any particle.
  const std::vector<ParticleLook>& all() const { return looks_; }

  std::size_t index_of(std::size_t particle) const {
    return indices_.empty() ? 0 : indices_[particle];
  }
  const ParticleLook& of(std::size_t particle) const { return looks_[index_of(particle)]; }

 private:
  std::vector<StyleRule> rules_;
  std::vector<ParticleLook> looks_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace spherelab
