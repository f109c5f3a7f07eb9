#include "api/particle_arrays.h"

#include <algorithm>

#include "backends/session/callers_centers.h"
#include "scenes/model/checked.h"
#include "scenes/particles/cell.h"
#include "scenes/particles/label_list.h"
#include "scenes/select/column_set.h"
#include "support/input_error.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

/// What `checked` gives for each sphere. It puts the sphere's number before any complaint.
template <class Checked>
auto for_each_sphere(std::size_t count, const Checked& checked) {
  if (count > limits::kSpheres)
    throw InputError("there are more than {} spheres", limits::kSpheres);
  std::vector<decltype(checked(count))> values;
  values.reserve(count);
  try {
    while (values.size() < count) values.push_back(checked(values.size()));
  } catch (const InputError& error) {
    throw InputError("sphere {}: {}", values.size(), error.what());
  }
  return values;
}

template <class Number>
Vec3d vector_of(const std::array<Number, 3>& numbers) {
  return {numbers[0], numbers[1], numbers[2]};
}

Labels labels_of(const ParticleArrays::Words& given) {
  std::vector<std::string> words(given.words.size());
  std::ranges::transform(given.words, words.begin(),
                         [](const std::string& word) { return as_utf8(word); });
  LabelList list;
  for (const std::uint32_t index : given.indices) {
    if (index >= words.size())
      throw InputError("there is the index {}, but there are {} words", index, words.size());
    list.add(words[index]);
  }
  return std::move(list).take();
}

Property property_of(const ParticleArrays::Column& column) {
  if (column.name.empty()) throw InputError("a column has no name");
  return blame("the column " + in_quotes(column.name), [&] {
    if (has_word(kOwnColumns, lower_case(column.name)))
      throw InputError(
          "that name is kept for the centres, the radii or the types; give the values as those, or "
          "under another name");
    if (!column.numbers.empty() && !column.words.indices.empty())
      throw InputError("give it numbers or words, not both");
    return Property{as_utf8(column.name), column.numbers, labels_of(column.words), {}};
  });
}

Material material_of(const ParticleArrays::Material& given) {
  Material material = diffuse(checked_radiance("emission", vector_of(given.emission)));
  material.kind = kMaterialKindNames.parse(given.type);
  material.roughness = checked_fraction("roughness", given.roughness);
  material.fuzz = checked_fraction("fuzz", given.fuzz);
  material.ior = checked_ior(given.ior);
  material.transparency = checked_fraction("transparency", given.transparency);

  if (material.fuzz > 0 && !is_metal(material)) throw InputError("fuzz is only for metal");
  if (material.roughness > 0 && is_diffuse(material))
    throw InputError("roughness is only for metal and glass");
  if (material.fuzz > 0 && material.roughness > 0)
    throw InputError("give roughness or fuzz, not both");
  if ((material.ior != kDefaultIor || material.transparency < 1) && !is_glass(material))
    throw InputError("ior and transparency are only for glass");
  return material;
}

void add_materials(const ParticleArrays& arrays, GivenParticles& given) {
  for (const ParticleArrays::Material& material : arrays.materials) {
    given.materials.push_back(blame(fmt::format("material {}", given.materials.size()),
                                    [&] { return material_of(material); }));
  }
  const std::size_t count = given.materials.size();
  given.material_indices = for_each_sphere(arrays.material_indices.size(), [&](std::size_t i) {
    const std::uint32_t index = arrays.material_indices[i];
    if (index >= count) throw InputError("it has material {}, but there are {}", index, count);
    return index;
  });
  if (count == 0 || !given.material_indices.empty()) return;
  if (count > 1) throw InputError("there are {} materials, but no material_indices", count);
  given.material_indices = {0};
}

}  // namespace

GivenParticles given_by(const ParticleArrays& arrays) {
  GivenParticles given;
  given.radii = for_each_sphere(
      arrays.radii.size, [&](std::size_t i) { return checked_radius(arrays.radii.data[i]); });
  const Floats colors = arrays.colors;
  if (colors.size % 3 != 0)
    throw InputError("colors has {} numbers, which is not three for each sphere", colors.size);
  given.colors = for_each_sphere(colors.size / 3, [&](std::size_t i) {
    return checked_color({colors.data[3 * i], colors.data[3 * i + 1], colors.data[3 * i + 2]});
  });
  given.types = blame("types", [&] { return labels_of(arrays.types); });
  for (const ParticleArrays::Column& column : arrays.columns)
    given.columns.push_back(property_of(column));
  given.bonds = arrays.bonds;
  given.bond_list = arrays.has_more_bonds ? BondList::kSome : BondList::kAll;
  add_materials(arrays, given);
  if (const auto& cell = arrays.cell) {
    given.cell = checked_cell(
        vector_of(cell->origin),
        {vector_of(cell->edges[0]), vector_of(cell->edges[1]), vector_of(cell->edges[2])});
  }
  return given;
}

bool has_only_centers(const ParticleArrays& arrays) {
  return arrays.centers && arrays.radii.size == 0 && arrays.colors.size == 0 &&
         arrays.types.indices.empty() && arrays.columns.empty() && !arrays.bonds &&
         arrays.materials.empty() && arrays.material_indices.empty() && !arrays.cell;
}

void fetch_centers(const ParticleArrays::Centers& centers, Device* gpu, GivenParticles& given) {
  if (centers.count > limits::kSpheres)
    throw InputError("there are more than {} spheres", limits::kSpheres);
  if (centers.count > 0 && centers.numbers == nullptr)
    throw InputError("the centres' address is null");
  const kernel::Centers view = view_of(centers);
  if (gpu != nullptr && centers.count > 0) {
    const auto there = gpu->make_zeroed<Sphere>(centers.count);
    take_centers(*gpu, view, static_cast<std::uint32_t>(centers.count), there.get());
    const std::vector<Sphere> here = gpu->fetch(there.get(), centers.count);
    given.centers = centers_of(here);
    return;
  }
  const auto number = [&](std::size_t i, std::ptrdiff_t axis) -> double {
    const std::ptrdiff_t at =
        static_cast<std::ptrdiff_t>(i) * centers.stride + axis * centers.axis_stride;
    return centers.are_doubles ? static_cast<const double*>(centers.numbers)[at] : view.number(at);
  };
  given.centers = for_each_sphere(centers.count, [&](std::size_t i) {
    const Vec3d exact = checked_position("center", {number(i, 0), number(i, 1), number(i, 2)});
    const Vec3d error = widen(narrow(exact)) - exact;
    given.rounding =
        std::max({given.rounding, std::abs(error.x), std::abs(error.y), std::abs(error.z)});
    return narrow(exact);
  });
}

}  // namespace spherelab
