#include "python/bindings/bindings.h"

namespace spherelab::python {
namespace {

template <class Number>
using List = nb::ndarray<const Number, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

[[noreturn]] void refuse(const std::string& message) {
  throw Error(Error::Kind::kBadInput, message);
}

template <class Number>
std::vector<Number> copy_of(const List<Number>& list) {
  return {list.data(), list.data() + list.size()};
}

Floats hold(HeldArrays& self, const List<float>& list) {
  self.held.emplace_back(list);
  return {list.data(), list.size()};
}

/// Python cannot look into the capsule of an array on a GPU, so that is checked here.
void set_centers(HeldArrays& self, const nb::ndarray<nb::ro>& centers) {
  if (centers.ndim() != 2 || centers.shape(1) != 3) refuse("centers must have the shape (N, 3)");
  const bool are_doubles = centers.dtype() == nb::dtype<double>();
  if (!are_doubles && centers.dtype() != nb::dtype<float>())
    refuse("centers on a GPU must be float32 or float64");
  const bool is_on_host = centers.device_type() == nb::device::cpu::value;
  self.held.push_back(centers);
  self.arrays.centers = {
      centers.data(),    centers.shape(0),
      are_doubles,       centers.stride(0),
      centers.stride(1), is_on_host ? std::nullopt : std::optional(centers.device_id())};
}

void set_bonds(HeldArrays& self, const List<std::uint32_t>& ends, bool has_more) {
  auto& bonds = self.arrays.bonds.emplace(ends.size() / 2);
  for (std::size_t i = 0; i < bonds.size(); ++i) bonds[i] = {ends(2 * i), ends(2 * i + 1)};
  self.arrays.has_more_bonds = has_more;
}

}  // namespace

void bind_arrays(nb::module_& module) {
  using Words = std::vector<std::string>;
  using Indices = List<std::uint32_t>;
  using Triple = std::array<double, 3>;
  nb::class_<HeldArrays>(module, "Arrays")
      .def(nb::init<>())
      .def("set_centers", set_centers)
      .def("set_radii",
           [](HeldArrays& self, const List<float>& all) { self.arrays.radii = hold(self, all); })
      .def("set_colors",
           [](HeldArrays& self, const List<float>& all) { self.arrays.colors = hold(self, all); })
      .def("set_types",
           [](HeldArrays& self, const Words& words, const Indices& indices) {
             self.arrays.types = {words, copy_of(indices)};
           })
      .def("add_numbers",
           [](HeldArrays& self, const std::string& name, const List<double>& numbers) {
             self.arrays.columns.push_back({name, copy_of(numbers)});
           })
      .def("add_words",
           [](HeldArrays& self, const std::string& name, const Words& words,
              const Indices& indices) {
             self.arrays.columns.push_back({name, {}, {words, copy_of(indices)}});
           })
      .def("set_bonds", set_bonds)
      .def("add_material",
           [](HeldArrays& self, const std::string& type, float roughness, float fuzz, float ior,
              float transparency, const std::array<float, 3>& emission) {
             self.arrays.materials.push_back({type, roughness, fuzz, ior, transparency, emission});
           })
      .def("set_material_indices",
           [](HeldArrays& self, const Indices& indices) {
             self.arrays.material_indices = copy_of(indices);
           })
      .def("set_cell",
           [](HeldArrays& self, const std::array<Triple, 3>& edges, const Triple& origin) {
             self.arrays.cell = {edges, origin};
           });
}

}  // namespace spherelab::python
