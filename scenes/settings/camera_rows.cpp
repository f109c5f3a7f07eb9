#include "scenes/settings/rows.h"

namespace spherelab {
namespace {

Setting in_place_of_the_eye(Setting setting) {
  setting.set = [set = setting.set](Settings& all, codec::Key name, const SettingValue& value) {
    set(all, name, value);
    all.camera.eye = std::nullopt;
  };
  setting.off = std::nullopt;  // An eye does that.
  return setting;
}

}  // namespace

std::vector<Setting> camera_rows() {
  using namespace codec;
  constexpr double kTiny = limits::kSmallestRadius;
  return {
      in_place_of_the_eye(row("view", &Camera::view, direction(),
                              "In place of --eye: look from that side, such as z or -x")),
      row("eye", &Camera::eye, position(), "Where the camera is"),
      row("target", &Camera::target, position(), "What it looks at"),
      row("up", &Camera::up, direction(), "Which way is up"),
      row("fov", &Camera::fov, number("DEGREES", 1e-6, 179.9), "Vertical field of view"),
      row("ortho", &Camera::ortho, on_or_off(),
          "Parallel rays, showing as much as --fov does at the target"),
      row("lens_radius", &Camera::lens_radius, number("LENGTH", 0),
          "For depth of field; 0 is a pinhole"),
      row("focus_distance", &Camera::focus_distance, number("LENGTH", kTiny),
          "From the eye to the plane that is sharp"),
      row("near", &Camera::near, number("LENGTH", 0), "Camera rays start this far along their way"),
  };
}

}  // namespace spherelab
