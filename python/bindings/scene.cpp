#include "python/bindings/bindings.h"

namespace spherelab::python {
namespace {

using Texts = std::vector<std::string>;

void bind_requests(nb::module_& module) {
  nb::class_<UserCodeFiles>(module, "UserCodeFiles")
      .def(nb::init<std::string, std::string, std::string, Texts, Texts, Texts>());
  nb::class_<DiffRequest>(module, "DiffRequest")
      .def(nb::init<std::string, bool, decltype(DiffRequest::pixel), std::string, std::string>(),
           nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
  nb::class_<BenchRequest>(module, "BenchRequest")
      .def(nb::init<double, Texts, bool, std::string, bool, std::string>());
  nb::class_<ReportTexts>(module, "ReportTexts")
      .def_ro("json", &ReportTexts::json)
      .def_ro("text", &ReportTexts::text);
}

}  // namespace

void bind_scene(nb::module_& module) {
  bind_requests(module);
  nb::class_<SphereScene>(module, "SphereScene")
      .def("particle_count", &SphereScene::particle_count)
      .def("column_names", &SphereScene::column_names)
      .def("take_notes", &SphereScene::take_notes)
      .def("frame_count", &SphereScene::frame_count, WithoutGil())
      .def("set", &SphereScene::set, WithoutGil())
      .def("configure", &SphereScene::configure, WithoutGil())
      .def("reframe", &SphereScene::reframe, WithoutGil())
      .def("movie_length", &SphereScene::movie_length, WithoutGil())
      .def("begin_movie", &SphereScene::begin_movie, WithoutGil())
      .def("use_code", &SphereScene::use_code, WithoutGil())
      .def("use_gpu", &SphereScene::use_gpu, WithoutGil())
      .def(
          "update", [](SphereScene& self, const HeldArrays& given) { self.update(given.arrays); },
          WithoutGil())
      .def("render_in_place", &SphereScene::render_in_place, WithoutGil())
      .def("diff", &SphereScene::diff, WithoutGil())
      .def("explain", &SphereScene::explain, WithoutGil())
      .def("bench", &SphereScene::bench, WithoutGil());
  module.def("open_scene", &SphereScene::open, WithoutGil());
  module.def(
      "scene_from_arrays",
      [](const HeldArrays& given, const SettingTexts& settings) {
        return SphereScene::from_arrays(given.arrays, settings);
      },
      WithoutGil());
  module.def("diff_pictures", &diff_pictures, WithoutGil());
  module.def("diff_image_files", &diff_image_files, WithoutGil());
}

}  // namespace spherelab::python
