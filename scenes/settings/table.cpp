#include "scenes/settings/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>

#include "scenes/model/checked.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"
#include "support/text/shell.h"

namespace spherelab {
namespace {

using Key = std::string_view;
using Value = SettingValue;
using MaybeValue = std::optional<SettingValue>;

template <class T>
const T& expect(Key key, const Value& value, std::string_view kind) {
  if (const T* held = std::get_if<T>(&value)) return *held;
  throw InputError("{} must be {}, not {}", key, kind, in_quotes(to_text(value)));
}

double number_in(Key key, const Value& value, double low, double high) {
  return checked_range(key, as_number(key, value), low, high);
}

double length_from(Key key, const Value& value, double least) {
  return number_in(key, value, least, limits::kLargestLength);
}

Vec3d position(Key key, const Value& value) { return checked_position(key, as_triple(key, value)); }

void set_background(Settings& settings, Key key, const Value& value) {
  if (const auto* word = std::get_if<std::string>(&value)) {
    constexpr std::array<std::string_view, 3> kChoices{"sky", "transparent", "R,G,B"};
    if (*word != kChoices[0] && *word != kChoices[1]) {
      throw InputError("{}", unknown_name(key, *word, kChoices));
    }
    settings.render.background = {
        *word == "sky" ? BackgroundKind::kSky : BackgroundKind::kTransparent, {}};
  } else {
    settings.render.background = {BackgroundKind::kColor,
                                  checked_radiance(key, as_triple(key, value))};
  }
}

MaybeValue get_background(const Settings& settings) {
  if (settings.render.background.kind == BackgroundKind::kColor)
    return widen(settings.render.background.color);
  return std::string(settings.render.background.kind == BackgroundKind::kSky ? "sky"
                                                                             : "transparent");
}

void set_transfer(Settings& settings, Key key, const Value& value) {
  if (const auto* word = std::get_if<std::string>(&value)) {
    constexpr std::array<std::string_view, 3> kChoices{"srgb", "linear", "a gamma such as 2.2"};
    if (*word != kChoices[0] && *word != kChoices[1]) {
      throw InputError("{}", unknown_name(key, *word, kChoices));
    }
    settings.display.gamma = *word == "srgb" ? kernel::ToneMap::kSrgb : 1;
  } else {
    settings.display.gamma = number_in(key, value, 0.1, 10);
  }
}

MaybeValue get_transfer(const Settings& settings) {
  if (settings.display.gamma == kernel::ToneMap::kSrgb) return std::string("srgb");
  if (settings.display.gamma == 1) return std::string("linear");
  return settings.display.gamma;
}

template <auto kMember>
MaybeValue of_camera(const Settings& settings) {
  return settings.camera.*kMember;
}

template <std::uint32_t RenderSettings::*kMember, std::uint32_t kLow, std::uint32_t kHigh>
constexpr Setting whole_setting(Key key, std::string_view help) {
  return {"render",
          key,
          "N",
          help,
          [](Settings& s, Key k, const Value& v) {
            s.render.*kMember = checked_whole(k, as_number(k, v), kLow, kHigh);
          },
          [](const Settings& s) -> MaybeValue { return static_cast<double>(s.render.*kMember); }};
}

constexpr std::array kSettings{
    Setting{"camera", "view", "AXIS|X,Y,Z",
            "In place of --eye: look from that side, such as z or -x",
            [](Settings& s, Key k, const Value& v) {
              s.camera.view = as_direction(k, v);
              s.camera.eye = std::nullopt;
            },
            of_camera<&Camera::view>},
    Setting{"camera", "eye", "X,Y,Z", "Where the camera is",
            [](Settings& s, Key k, const Value& v) { s.camera.eye = position(k, v); },
            of_camera<&Camera::eye>},
    Setting{"camera", "target", "X,Y,Z", "What it looks at",
            [](Settings& s, Key k, const Value& v) { s.camera.target = position(k, v); },
            of_camera<&Camera::target>},
    Setting{"camera", "up", "AXIS|X,Y,Z", "Which way is up",
            [](Settings& s, Key k, const Value& v) { s.camera.up = as_direction(k, v); },
            of_camera<&Camera::up>},
    Setting{"camera", "fov", "DEGREES", "Vertical field of view",
            [](Settings& s, Key k, const Value& v) { s.camera.fov = number_in(k, v, 1e-6, 179.9); },
            of_camera<&Camera::fov>},
    Setting{"camera", "ortho", "", "Parallel rays, showing as much as --fov does at the target",
            [](Settings& s, Key k, const Value& v) { s.camera.ortho = as_switch(k, v); },
            of_camera<&Camera::ortho>},
    Setting{"camera", "lens_radius", "LENGTH", "For depth of field; 0 is a pinhole",
            [](Settings& s, Key k, const Value& v) { s.camera.lens_radius = length_from(k, v, 0); },
            of_camera<&Camera::lens_radius>},
    Setting{"camera", "focus_distance", "LENGTH", "From the eye to the plane that is sharp",
            [](Settings& s, Key k, const Value& v) {
              s.camera.focus_distance = length_from(k, v, limits::kSmallestRadius);
            },
            of_camera<&Camera::focus_distance>},
    Setting{"camera", "near", "LENGTH", "Camera rays start this far along their way",
            [](Settings& s, Key k, const Value& v) { s.camera.near = length_from(k, v, 0); },
            of_camera<&Camera::near>},
    Setting{"render", "integrator", "whitted|path|ao|studio", "How light is worked out",
            [](Settings& s, Key k, const Value& v) {
              s.render.integrator = kIntegratorNames.parse(as_word(k, v));
            },
            [](const Settings& s) -> MaybeValue {
              return std::string(kIntegratorNames.of(s.render.integrator));
            }},
    whole_setting<&RenderSettings::width, 1, limits::kImageSide>("width", "In pixels"),
    whole_setting<&RenderSettings::height, 1, limits::kImageSide>("height", "In pixels"),
    whole_setting<&RenderSettings::samples, 1, limits::kSamples>("samples",
                                                                 "Samples for each pixel"),
    whole_setting<&RenderSettings::depth, 0, limits::kDepth>("depth",
                                                             "Most bounces after the camera ray"),
    whole_setting<&RenderSettings::seed, 0, std::numeric_limits<std::uint32_t>::max()>(
        "seed", "Picks the random numbers"),
    Setting{"render", "ao_distance", "LENGTH", "How far ao and studio look for occluders",
            [](Settings& s, Key k, const Value& v) {
              s.render.ao_distance = number_in(k, v, limits::kSmallestRadius, 1e30);
            },
            [](const Settings& s) -> MaybeValue { return s.render.ao_distance; }},
    Setting{
        "render", "aov", "color|normal|depth|index|cost",
        "Show the light, or a fact about what is hit",
        [](Settings& s, Key k, const Value& v) { s.render.aov = kAovNames.parse(as_word(k, v)); },
        [](const Settings& s) -> MaybeValue { return std::string(kAovNames.of(s.render.aov)); }},
    Setting{"render", "background", "R,G,B|sky|transparent", "What rays that miss see",
            set_background, get_background},
    Setting{"render", "transfer", "srgb|linear|GAMMA", "The curve of 8-bit output", set_transfer,
            get_transfer},
    Setting{
        "render", "exposure", "STOPS", "Brightens or darkens 8-bit output",
        [](Settings& s, Key k, const Value& v) { s.display.exposure = number_in(k, v, -64, 64); },
        [](const Settings& s) -> MaybeValue { return s.display.exposure; }},
};

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> kAll = [] {
    std::vector<Setting> all(kSettings.begin(), kSettings.end());
    for (const Setting& setting : data_settings()) all.push_back(setting);
    return all;
  }();
  return kAll;
}

const Setting& setting_called(std::string_view name) {
  std::string key(name);
  std::replace(key.begin(), key.end(), '-', '_');
  std::vector<std::string_view> keys;
  for (const Setting& setting : all_settings()) keys.push_back(setting.key);
  return all_settings()[index_of_name("setting", key, keys)];
}

std::string Setting::flag_name() const {
  std::string name(key);
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

std::string flags_for(const Settings& settings) {
  std::vector<std::string> flags;
  for (const Setting& setting : all_settings()) {
    if (const auto value = setting.get(settings))
      flags.push_back(fmt::format("--{}={}", setting.flag_name(), shell_word(to_text(*value))));
  }
  return fmt::to_string(fmt::join(flags, " "));
}

std::string to_text(const SettingValue& value) {
  if (const auto* v = std::get_if<Vec3d>(&value)) return fmt::format("{},{},{}", v->x, v->y, v->z);
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "true" : "false";
  return std::get<std::string>(value);
}

double as_number(Key key, const Value& value) { return expect<double>(key, value, "a number"); }
Vec3d as_triple(Key key, const Value& value) { return expect<Vec3d>(key, value, "three numbers"); }
std::string as_word(Key key, const Value& value) {
  return expect<std::string>(key, value, "a name");
}

bool as_switch(Key key, const Value& value) { return expect<bool>(key, value, "true or false"); }

Vec3d as_direction(Key key, const Value& value) {
  if (const auto* word = std::get_if<std::string>(&value)) {
    const bool is_negative = word->starts_with('-');
    const std::string axis =
        lower_case(word->substr(is_negative || word->starts_with('+') ? 1 : 0));
    const auto along = [&](const char* name) {
      return axis != name ? 0.0 : is_negative ? -1.0 : 1.0;
    };
    if (const Vec3d vector{along("x"), along("y"), along("z")}; vector != Vec3d{}) return vector;
  }
  const Vec3d vector =
      checked_position(key, expect<Vec3d>(key, value, "three numbers or an axis, such as z or -x"));
  if (length(vector) == 0) throw InputError("{} must not be 0,0,0", key);
  return vector;
}

}  // namespace spherelab
