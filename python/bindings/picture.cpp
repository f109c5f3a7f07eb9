#include "python/bindings/bindings.h"

namespace spherelab::python {
namespace {

/// A capsule that keeps `kept` for as long as an array points into it.
template <class Kept>
nb::capsule owner_of(Kept kept) {
  return {new Kept(std::move(kept)), [](void* held) noexcept { delete static_cast<Kept*>(held); }};
}

template <class Action>
auto without_gil(const Action& action) {
  const nb::gil_scoped_release released;
  return action();
}

/// None if there are no `numbers`.
template <class Number>
nb::object view_of(const Rendering& picture, const Number* numbers, std::size_t channels) {
  if (numbers == nullptr) return nb::none();
  const std::array<std::size_t, 3> shape{picture.height(), picture.width(), channels};
  return nb::cast(nb::ndarray<nb::numpy, const Number>(numbers, channels == 1 ? 2 : 3, shape.data(),
                                                       owner_of(picture)));
}

nb::ndarray<nb::numpy, std::uint8_t> bytes_of(const Rendering& picture) {
  std::vector<std::uint8_t> bytes = without_gil([&] { return picture.to_8_bits(); });
  std::uint8_t* const first = bytes.data();
  return {first, {picture.height(), picture.width(), 4}, owner_of(std::move(bytes))};
}

nb::ndarray<nb::array_api, float> copy_on_gpu(const Rendering& picture) {
  const std::shared_ptr<float> copy = without_gil([&] { return picture.copy_on_gpu(); });
  return {copy.get(),           {picture.height(), picture.width(), 4},
          owner_of(copy),       {},
          nb::dtype<float>(),   nb::device::cuda::value,
          picture.gpu().value()};
}

}  // namespace

void bind_picture(nb::module_& module) {
  using Self = const Rendering&;
  nb::class_<Rendering>(module, "Rendering")
      .def("width", &Rendering::width)
      .def("height", &Rendering::height)
      .def("variant", &Rendering::variant)
      .def("kernel_ms", &Rendering::kernel_ms)
      .def("tree_ms", &Rendering::tree_ms)
      .def("denoiser", &Rendering::denoiser)
      .def("gpu", &Rendering::gpu)
      .def("hash", &Rendering::hash, WithoutGil())
      .def("save", &Rendering::save, WithoutGil())
      .def("pixels",
           [](Self self) { return view_of(self, without_gil([&] { return self.pixels(); }), 4); })
      .def("normals", [](Self self) { return view_of(self, self.normals(), 3); })
      .def("depths", [](Self self) { return view_of(self, self.depths(), 1); })
      .def("albedos", [](Self self) { return view_of(self, self.albedos(), 3); })
      .def("indices", [](Self self) { return view_of(self, self.indices(), 1); })
      .def("to_8_bits", bytes_of)
      .def("copy_on_gpu", copy_on_gpu)
      .def("to_png", [](Self self) {
        const std::string png = without_gil([&] { return self.to_png(); });
        return nb::bytes(png.data(), png.size());
      });
}

}  // namespace spherelab::python
