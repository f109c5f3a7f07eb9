#include "scenes/particles/copies.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

#include "scenes/model/checked.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/periodic_box.h"
#include "support/host_memory.h"
#include "support/input_error.h"

namespace spherelab {
namespace {

constexpr Transform kIdentity{{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {}};

/// Some of a frame's particles, moved.
struct Copy {
  std::span<const std::uint32_t> members;
  Transform transform;
};

void require_room(double count, const Particles& particles) {
  if (count > limits::kSpheres)
    throw InputError("the copies would have {:.0f} particles, and a scene holds at most {}", count,
                     limits::kSpheres);
  const std::size_t each =
      2 * (sizeof(Sphere) + sizeof(Surface)) + sizeof(double) * (particles.properties.size() + 2);
  require_host_bytes(static_cast<std::size_t>(count) * each,
                     fmt::format("{:.0f} particles", count));
}

/// A list that is empty stays so.
template <class List>
void gather(List& list, const std::vector<Copy>& copies, std::size_t count) {
  if (list.empty()) return;
  List gathered;
  gathered.reserve(count);
  for (const Copy& copy : copies) {
    for (const std::uint32_t i : copy.members) gathered.push_back(list[i]);
  }
  list = std::move(gathered);
}

/// Without their bonds.
Particles joined(Particles particles, const std::vector<Copy>& copies) {
  std::size_t count = 0;
  for (const Copy& copy : copies) count += copy.members.size();
  require_room(static_cast<double>(count), particles);
  gather(particles.spheres, copies, count);
  gather(particles.surfaces, copies, count);
  gather(particles.topology.types.indices, copies, count);
  gather(particles.topology.is_water, copies, count);
  particles.topology.bonds.clear();
  for (Property& property : particles.properties) {
    gather(property.numbers, copies, count);
    gather(property.labels.indices, copies, count);
    property.spellings.clear();
  }

  Property numbers{std::string(kCopyColumn), {}, {}, {}};
  numbers.numbers.reserve(count);
  for (std::size_t copy = 0, i = 0; copy < copies.size(); ++copy) {
    for (const std::size_t end = i + copies[copy].members.size(); i < end; ++i) {
      Vec3& center = particles.spheres[i].center;
      center = narrow(checked_position("a copy", copies[copy].transform(widen(center))));
    }
    numbers.numbers.resize(i, static_cast<double>(copy + 1));
  }
  // The file's own column of that name, or that of copies within these, comes first.
  if (!has_word(particles.column_names, kCopyColumn)) {
    particles.column_names.emplace_back(kCopyColumn);
    particles.properties.push_back(std::move(numbers));
  }
  return particles;
}

std::vector<std::uint32_t> members_of(const BiologicalAssembly::Generator& generator,
                                      const Labels& chains) {
  std::vector<bool> is_listed;
  for (const std::string& chain : chains.names)
    is_listed.push_back(has_word(generator.chains, chain));
  std::vector<std::uint32_t> members;
  for (std::uint32_t i = 0; i < chains.indices.size(); ++i) {
    if (is_listed[chains.indices[i]]) members.push_back(i);
  }
  return members;
}

}  // namespace

Particles replicated(const Particles& particles, const std::array<std::size_t, 3>& counts) {
  if (!particles.cell) throw InputError("--replicate needs a cell, and the file gives none");
  Cell cell = *particles.cell;
  const PeriodicBox box(cell);
  double total = static_cast<double>(std::max<std::size_t>(particles.spheres.size(), 1));
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (counts[axis] > 1 && cell.edges[axis] == Vec3d{})
      throw InputError("the cell is flat along its edge {}, so --replicate must have 1 there",
                       "abc"[axis]);
    cell.edges[axis] = cell.edges[axis] * static_cast<double>(counts[axis]);
    total *= static_cast<double>(counts[axis]);
  }
  require_room(total, particles);

  const Vec3d across{static_cast<double>(counts[0]), static_cast<double>(counts[1]),
                     static_cast<double>(counts[2])};
  const auto place_of = [&](std::size_t copy) {
    const std::size_t row = copy / counts[0];
    const std::size_t layer = row / counts[1];
    return Vec3d{static_cast<double>(copy % counts[0]), static_cast<double>(row % counts[1]),
                 static_cast<double>(layer)};
  };
  const auto copy_at = [&](Vec3d place) {
    const auto around = [](double at, double count) { return at - count * std::floor(at / count); };
    return static_cast<std::size_t>(
        around(place.x, across.x) +
        across.x * (around(place.y, across.y) + across.y * around(place.z, across.z)));
  };
  std::vector<std::uint32_t> all(particles.spheres.size());
  std::iota(all.begin(), all.end(), 0U);
  std::vector<Copy> copies(counts[0] * counts[1] * counts[2], {all, kIdentity});
  for (std::size_t i = 0; i < copies.size(); ++i)
    copies[i].transform.shift = box.cartesian(place_of(i));

  Particles result = joined(particles, copies);
  result.cell = checked_cell(cell.origin, cell.edges);
  for (std::size_t i = 0; i < copies.size(); ++i) {
    for (const auto& [a, b] : particles.topology.bonds) {
      const Vec3d walls =
          box.walls_between(particles.spheres[a].center, particles.spheres[b].center);
      result.topology.bonds.push_back(
          {static_cast<std::uint32_t>(i * all.size() + a),
           static_cast<std::uint32_t>(copy_at(place_of(i) - walls) * all.size() + b)});
    }
  }
  return result;
}

Particles assembled(const Particles& particles, std::string_view name) {
  if (particles.assemblies.empty())
    throw InputError(
        "there is no assembly: a PDB file gives them in REMARK 350, and an mmCIF file in "
        "_pdbx_struct_assembly_gen");
  const BiologicalAssembly& assembly = named("assembly", name, particles.assemblies);
  const Property* const chains = particles.property(assembly.chain_column);
  if (chains == nullptr)
    throw InputError("the atoms have no {} for assembly {} to copy", assembly.chain_column, name);

  std::vector<std::vector<std::uint32_t>> members;
  members.reserve(assembly.generators.size());
  std::vector<Copy> copies;
  for (const BiologicalAssembly::Generator& generator : assembly.generators) {
    if (members.emplace_back(members_of(generator, chains->labels)).empty()) continue;
    for (const Transform& transform : generator.transforms)
      copies.push_back({members.back(), transform});
  }
  if (copies.empty())
    throw InputError("assembly {} makes no copy of any chain that is there", name);

  Particles result = joined(particles, copies);
  result.cell = std::nullopt;  // The crystal's, which an assembly does not repeat in.
  std::uint32_t first = 0;
  for (const Copy& copy : copies) {
    const auto place_of = [&](std::uint32_t i) {
      return static_cast<std::uint32_t>(std::ranges::lower_bound(copy.members, i) -
                                        copy.members.begin());
    };
    const auto has = [&](std::uint32_t i) { return std::ranges::binary_search(copy.members, i); };
    for (const auto& [a, b] : particles.topology.bonds) {
      if (has(a) && has(b))
        result.topology.bonds.push_back({first + place_of(a), first + place_of(b)});
    }
    first += static_cast<std::uint32_t>(copy.members.size());
  }
  return result;
}

std::optional<std::string> assembly_note(const Particles& particles) {
  if (particles.assemblies.empty()) return std::nullopt;
  const BiologicalAssembly& assembly = particles.assemblies.front();
  std::map<std::string_view, std::size_t> copies;
  std::size_t most = 0;
  for (const BiologicalAssembly::Generator& generator : assembly.generators) {
    for (const std::string& chain : generator.chains)
      most = std::max(most, copies[chain] += generator.transforms.size());
  }
  if (most < 2) return std::nullopt;
  return fmt::format(
      "its biological assembly has {} copies of what is shown; --assembly {} shows them all", most,
      assembly.name);
}

}  // namespace spherelab
