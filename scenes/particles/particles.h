#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/model/scene.h"

namespace spherelab {

/// A word for each particle, such as its type or chain.
struct Labels {
  std::vector<std::string> names;      ///< Each once, in order of first appearance.
  std::vector<std::uint32_t> indices;  ///< Into `names`.
};

/// A simulation's box, which may be slanted.
struct Cell {
  Vec3d origin;
  std::array<Vec3d, 3> edges;
};

/// Stands in a Surface for a colour that the file did not give.
constexpr Vec3 kNoColor{-1, -1, -1};

/// The indices of two particles.
using Bond = std::array<std::uint32_t, 2>;

/// How many of the bonds that there are a file lists. PDB files list only the unusual ones.
enum class BondList { kNone, kSome, kAll };

/// A column that was asked for. One of its two kinds of value is filled.
///
/// Molecules have those of `name`, `residue`, `resid`, `chain`, `segment`, `occupancy`, `bfactor`,
/// `charge` and `mass` that their format does. Velocities can always be asked for as `vx`, `vy` and
/// `vz`, even where `column_names` spells them as extended XYZ does: `velo.x`, `vel.x`,
/// `velocity.x` or `velocities.x`.
struct Property {
  std::string name;             ///< As it was asked for.
  std::vector<double> numbers;  ///< A missing one is NaN.
  Labels labels;                ///< A missing one is empty.
  std::string spellings;        ///< Of `numbers` as a table has them, each ended by a 0.

  /// Makes labels of `numbers`.
  void take_as_words();
};

/// What the particles are, apart from where they are. Its lists are as those of Particles.
struct Topology {
  Labels types;                     ///< An empty name is no type.
  bool types_are_elements = false;  ///< Then all are symbols such as "Fe", or empty.
  std::vector<bool> is_water;
  std::vector<Bond> bonds;
  BondList bond_list = BondList::kNone;
};

/// Takes a point p to rows * p + shift.
struct Transform {
  std::array<Vec3d, 3> rows;
  Vec3d shift;

  Vec3d operator()(Vec3d p) const {
    return Vec3d{dot(rows[0], p), dot(rows[1], p), dot(rows[2], p)} + shift;
  }
  bool operator==(const Transform&) const = default;
};

/// How to make a biological assembly from the chains in a file.
struct BiologicalAssembly {
  /// Each transform makes a copy of the chains.
  struct Generator {
    std::vector<std::string> chains;
    std::vector<Transform> transforms;
  };

  std::string name;
  std::string_view chain_column;  ///< That which the generators' chains are words of.
  std::vector<Generator> generators;
};

/// One frame of a data file, as the file has it: nothing here is chosen for looks. Each list has an
/// entry for every sphere, or is empty because the file does not say.
struct Particles {
  std::vector<Sphere> spheres;  ///< Radii are 0 unless `has_radii`.
  bool has_radii = false;

  Topology topology;

  std::vector<Surface> surfaces;
  std::vector<Material> materials;  ///< What `surfaces` refer to; none if all are diffuse.

  std::vector<Property> properties;       ///< Those of ReadOptions::wanted that the file has.
  std::vector<std::string> column_names;  ///< All that could be asked for.

  std::vector<BiologicalAssembly> assemblies;
  Moment moment;
  std::optional<Cell> cell;
  LengthUnit unit = LengthUnit::kAuto;  ///< Of all lengths, if the file says.
  double rounding = 0;                  ///< The most that storing a coordinate as a float moved it.

  /// In any letter case. Null if it was not asked for, or the file lacks it.
  const Property* property(std::string_view name) const;
};

}  // namespace spherelab
