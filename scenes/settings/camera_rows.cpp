#include "scenes/settings/camera_keys.h"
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

/// So a picture's recorded flags give it again, even over a scene file that has keys.
Setting in_place_of_the_keys(Setting setting) {
  setting.set = [set = setting.set](Settings& all, codec::Key name, const SettingValue& value) {
    set(all, name, value);
    all.camera.keys.clear();
  };
  return setting;
}

/// A shift that framing chose does not suit another eye or target. Later rows may give one.
Setting with_no_shift(Setting setting) {
  setting.set = [set = setting.set](Settings& all, codec::Key name, const SettingValue& value) {
    set(all, name, value);
    all.camera.shift_x = all.camera.shift_y = std::nullopt;
  };
  return setting;
}

Setting zoom_row() {
  codec::Codec<double> factor = codec::number("FACTOR", 1e-3, 1e6);
  factor.write = [](double zoom) { return zoom == 1 ? codec::MaybeValue() : zoom; };
  factor.off = std::nullopt;
  Setting setting =
      codec::row("zoom", &Camera::zoom, factor, "Magnifies the picture; 2 is twice as large");
  setting.off = 1.0;
  return setting;
}

Setting keys_row() {
  const codec::Codec<std::vector<CameraKey>> keys{
      "'NAME=VALUE ...'",
      [](codec::Key name, const SettingValue& value) {
        return blame(name, [&] { return parse_camera_keys(to_text(value)); });
      },
      [](const std::vector<CameraKey>& all) { return codec::unless_empty(text_of(all)); }, true};
  Setting setting = codec::row(
      "key", &Camera::keys, keys,
      "A place that the camera moves through, with any of frame, view, eye, target, up, fov and "
      "zoom; may be repeated");
  setting.accumulates = true;
  setting.separator = ';';
  return setting;
}

}  // namespace

std::vector<Setting> camera_rows() {
  using namespace codec;
  constexpr double kTiny = limits::kSmallestRadius;
  return {
      in_place_of_the_eye(row("view", &Camera::view, direction(),
                              "In place of --eye: look from that side, such as z or -x")),
      in_place_of_the_keys(
          with_no_shift(row("eye", &Camera::eye, position(), "Where the camera is"))),
      with_no_shift(row("target", &Camera::target, position(), "What it looks at")),
      row("up", &Camera::up, direction(), "Which way is up"),
      row("fov", &Camera::fov, number("DEGREES", 1e-6, 179.9), "Vertical field of view"),
      zoom_row(),
      row("shift_x", &Camera::shift_x, number("SHARE", -100, 100),
          "Shows the target this share of the picture's width right of the middle"),
      row("shift_y", &Camera::shift_y, number("SHARE", -100, 100),
          "Shows it this share of the height above the middle"),
      row("ortho", &Camera::ortho, on_or_off(),
          "Parallel rays, showing as much as --fov does at the target"),
      row("lens_radius", &Camera::lens_radius, number("LENGTH", 0),
          "For depth of field; 0 is a pinhole"),
      row("focus_distance", &Camera::focus_distance, number("LENGTH", kTiny),
          "From the eye to the plane that is sharp"),
      row("near", &Camera::near, number("LENGTH", 0), "Camera rays start this far along their way"),
      keys_row(),
  };
}

}  // namespace spherelab
