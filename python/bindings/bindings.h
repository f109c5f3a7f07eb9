#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>
#include <spherelab/spherelab.h>

// spherelab._core is the C++ header, nearly call for call. What suits Python is written in Python.

/// In place of nanobind's own, which refuses a file's name or a message that is not UTF-8.
template <>
struct nanobind::detail::type_caster<std::string> {
  NB_TYPE_CASTER(std::string, const_name("str"))

  bool from_python(handle text, std::uint32_t /*flags*/, cleanup_list* /*cleanup*/) noexcept {
    PyObject* const encoded = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape");
    if (encoded == nullptr) {
      PyErr_Clear();
      return false;
    }
    const auto held = steal<bytes>(encoded);
    value.assign(held.c_str(), held.size());
    return true;
  }

  static handle from_cpp(const std::string& text, rv_policy /*policy*/,
                         cleanup_list* /*cleanup*/) noexcept {
    return PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()),
                                "surrogateescape");
  }
};

namespace spherelab::python {

namespace nb = nanobind;

using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

/// It keeps alive the arrays that it points into.
struct HeldArrays {
  ParticleArrays arrays;
  std::vector<nb::ndarray<nb::ro>> held;
};

void bind_arrays(nb::module_& module);
void bind_picture(nb::module_& module);
void bind_scene(nb::module_& module);

}  // namespace spherelab::python
