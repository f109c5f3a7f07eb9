#include <chrono>

#include "python/bindings/bindings.h"

namespace spherelab::python {
namespace {

/// A ProgressScope for a `with` statement. Python handles Ctrl-C as soon as `hear` runs.
class Listening {
 public:
  /// Taking the GIL may mean waiting for another thread, so that is done only every `seconds`.
  Listening(nb::callable hear, double seconds) : hear_(std::move(hear)), interval_(seconds) {}

  void enter() {
    last_ = Clock::now();
    scope_.emplace([this](const std::string& task, double fraction) {
      if (Clock::now() - last_ < interval_) return;
      const nb::gil_scoped_acquire gil;
      hear_(task, fraction);
      last_ = Clock::now();
    });
  }
  void exit(const nb::args& /*exception*/) { scope_.reset(); }

 private:
  using Clock = std::chrono::steady_clock;

  nb::callable hear_;
  std::chrono::duration<double> interval_;
  Clock::time_point last_;
  std::optional<ProgressScope> scope_;
};

void raise_as_python(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object made =
        nb::module_::import_("spherelab._errors")
            .attr("error_with")(static_cast<int>(error.kind()), std::string(error.what()));
    PyErr_SetObject(made.type().ptr(), made.ptr());
  }
}

void bind_all(nb::module_& module) {
  // A notebook's last scenes and pictures are still there when the interpreter ends.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(raise_as_python);
  bind_arrays(module);
  bind_picture(module);
  bind_scene(module);
  nb::class_<Listening>(module, "Listening")
      .def(nb::init<nb::callable, double>())
      .def("__enter__", &Listening::enter)
      .def("__exit__", &Listening::exit);
  nb::class_<SettingInfo>(module, "SettingInfo")
      .def_ro("key", &SettingInfo::key)
      .def_ro("placeholder", &SettingInfo::placeholder)
      .def_ro("help", &SettingInfo::help);
  module.def("known_settings", &known_settings);
  module.def("available_backends", &available_backends, WithoutGil());
  module.def("linear_rgb", &linear_rgb);
  module.def("library_version", &library_version);
  module.def("file_with_source", &file_with_source);
}

}  // namespace

}  // namespace spherelab::python

NB_MODULE(_core, module) { spherelab::python::bind_all(module); }
