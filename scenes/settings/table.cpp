#include "scenes/settings/table.h"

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

void set_background(Shot& shot, Key key, const Value& value) {
  if (const auto* word = std::get_if<std::string>(&value)) {
    constexpr std::array<std::string_view, 3> kChoices{"sky", "transparent", "R,G,B"};
    if (*word != kChoices[0] && *word != kChoices[1]) {
      throw InputError("{}", unknown_name(key, *word, kChoices));
    }
    shot.background = {*word == "sky" ? BackgroundKind::kSky : BackgroundKind::kTransparent, {}};
  } else {
    shot.background = {BackgroundKind::kColor, checked_radiance(key, as_triple(key, value))};
  }
}

MaybeValue get_background(const Shot& shot) {
  if (shot.background.kind == BackgroundKind::kColor) return widen(shot.background.color);
  return std::string(shot.background.kind == BackgroundKind::kSky ? "sky" : "transparent");
}

void set_transfer(Shot& shot, Key key, const Value& value) {
  if (const auto* word = std::get_if<std::string>(&value)) {
    constexpr std::array<std::string_view, 3> kChoices{"srgb", "linear", "a gamma such as 2.2"};
    if (*word != kChoices[0] && *word != kChoices[1]) {
      throw InputError("{}", unknown_name(key, *word, kChoices));
    }
    shot.gamma = *word == "srgb" ? kernel::ToneMap::kSrgb : 1;
  } else {
    shot.gamma = number_in(key, value, 0.1, 10);
  }
}

MaybeValue get_transfer(const Shot& shot) {
  if (shot.gamma == kernel::ToneMap::kSrgb) return std::string("srgb");
  if (shot.gamma == 1) return std::string("linear");
  return shot.gamma;
}

template <auto kMember>
MaybeValue of_camera(const Shot& shot) {
  return shot.camera.*kMember;
}

template <std::uint32_t Shot::*kMember, std::uint32_t kLow, std::uint32_t kHigh>
constexpr Setting whole_setting(Key key, std::string_view help) {
  return {"render",
          key,
          "N",
          help,
          [](Shot& s, Key k, const Value& v) {
            s.*kMember = checked_whole(k, as_number(k, v), kLow, kHigh);
          },
          [](const Shot& s) -> MaybeValue { return static_cast<double>(s.*kMember); }};
}

constexpr std::array kSettings{
    Setting{"camera", "view", "AXIS|X,Y,Z",
            "In place of --eye: look from that side, such as z or -x",
            [](Shot& s, Key k, const Value& v) {
              s.camera.view = as_direction(k, v);
              s.camera.eye = std::nullopt;
            },
            of_camera<&Camera::view>},
    Setting{"camera", "eye", "X,Y,Z", "Where the camera is",
            [](Shot& s, Key k, const Value& v) { s.camera.eye = position(k, v); },
            of_camera<&Camera::eye>},
    Setting{"camera", "target", "X,Y,Z", "What it looks at",
            [](Shot& s, Key k, const Value& v) { s.camera.target = position(k, v); },
            of_camera<&Camera::target>},
    Setting{"camera", "up", "AXIS|X,Y,Z", "Which way is up",
            [](Shot& s, Key k, const Value& v) { s.camera.up = as_direction(k, v); },
            of_camera<&Camera::up>},
    Setting{"camera", "fov", "DEGREES", "Vertical field of view",
            [](Shot& s, Key k, const Value& v) { s.camera.fov = number_in(k, v, 1e-6, 179.9); },
            of_camera<&Camera::fov>},
    Setting{"camera", "ortho", "", "Parallel rays, showing as much as --fov does at the target",
            [](Shot& s, Key k, const Value& v) { s.camera.ortho = as_switch(k, v); },
            of_camera<&Camera::ortho>},
    Setting{"camera", "lens_radius", "LENGTH", "For depth of field; 0 is a pinhole",
            [](Shot& s, Key k, const Value& v) { s.camera.lens_radius = length_from(k, v, 0); },
            of_camera<&Camera::lens_radius>},
    Setting{"camera", "focus_distance", "LENGTH", "From the eye to the plane that is sharp",
            [](Shot& s, Key k, const Value& v) {
              s.camera.focus_distance = length_from(k, v, limits::kSmallestRadius);
            },
            of_camera<&Camera::focus_distance>},
    Setting{"camera", "near", "LENGTH", "Camera rays start this far along their way",
            [](Shot& s, Key k, const Value& v) { s.camera.near = length_from(k, v, 0); },
            of_camera<&Camera::near>},
    Setting{
        "render", "integrator", "whitted|path|ao|studio", "How light is worked out",
        [](Shot& s, Key k, const Value& v) {
          s.integrator = kIntegratorNames.parse(as_word(k, v));
        },
        [](const Shot& s) -> MaybeValue { return std::string(kIntegratorNames.of(s.integrator)); }},
    whole_setting<&Shot::width, 1, limits::kImageSide>("width", "In pixels"),
    whole_setting<&Shot::height, 1, limits::kImageSide>("height", "In pixels"),
    whole_setting<&Shot::samples, 1, limits::kSamples>("samples", "Samples for each pixel"),
    whole_setting<&Shot::depth, 0, limits::kDepth>("depth", "Most bounces after the camera ray"),
    whole_setting<&Shot::seed, 0, std::numeric_limits<std::uint32_t>::max()>(
        "seed", "Picks the random numbers"),
    Setting{"render", "ao_distance", "LENGTH", "How far ao and studio look for occluders",
            [](Shot& s, Key k, const Value& v) {
              s.ao_distance = number_in(k, v, limits::kSmallestRadius, 1e30);
            },
            [](const Shot& s) -> MaybeValue { return s.ao_distance; }},
    Setting{"render", "aov", "color|normal|depth|index|cost",
            "Show the light, or a fact about what is hit",
            [](Shot& s, Key k, const Value& v) { s.aov = kAovNames.parse(as_word(k, v)); },
            [](const Shot& s) -> MaybeValue { return std::string(kAovNames.of(s.aov)); }},
    Setting{"render", "background", "R,G,B|sky|transparent", "What rays that miss see",
            set_background, get_background},
    Setting{"render", "transfer", "srgb|linear|GAMMA", "The curve of 8-bit output", set_transfer,
            get_transfer},
    Setting{"render", "exposure", "STOPS", "Brightens or darkens 8-bit output",
            [](Shot& s, Key k, const Value& v) { s.exposure = number_in(k, v, -64, 64); },
            [](const Shot& s) -> MaybeValue { return s.exposure; }},
};

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> kAll = [] {
    std::vector<Setting> all(kSettings.begin(), kSettings.end());
    all.insert(all.end(), style_settings().begin(), style_settings().end());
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

std::string Setting::flag(const SettingValue& value) const {
  return fmt::format("--{}={}", flag_name(), shell_word(to_text(value)));
}

void Setting::set_from_text(Shot& shot, std::string_view text) const {
  if (takes_text) return set(shot, "--" + flag_name(), std::string(text));
  const bool is_truth = placeholder.empty() && (text == "true" || text == "false");
  set(shot, "--" + flag_name(), is_truth ? text == "true" : parse_setting_value(text));
}

void apply_typed_flags(Shot& shot, const FlagText& text_of) {
  if (text_of("eye") && text_of("view")) throw InputError("give --eye or --view, not both");
  if (const auto size = text_of("size")) {
    std::tie(shot.width, shot.height) =
        blame("--size", [&] { return parse_size(*size, limits::kImageSide); });
  }
  for (const Setting& setting : all_settings()) {
    if (const auto text = text_of(setting.flag_name())) setting.set_from_text(shot, *text);
  }
}

Shot with_flags(Shot shot, std::string_view flags) {
  for (const std::string_view flag : shell_words(flags)) {
    for (const Setting& setting : all_settings()) {
      const std::string start = fmt::format("--{}=", setting.flag_name());
      if (flag.starts_with(start)) setting.set_from_text(shot, flag.substr(start.size()));
    }
  }
  return shot;
}

std::string flags_for(const Shot& shot) {
  std::string text;
  for (const Setting& setting : all_settings()) {
    if (const auto value = setting.get(shot))
      text += (text.empty() ? "" : " ") + setting.flag(*value);
  }
  return text;
}

SettingValue parse_setting_value(std::string_view text) {
  if (const auto number = to_number(trim(text))) return *number;
  if (const auto parts = split(text, ','); parts.size() == 3) {
    const auto x = to_number(trim(parts[0]));
    const auto y = to_number(trim(parts[1]));
    const auto z = to_number(trim(parts[2]));
    if (x && y && z) return Vec3d{*x, *y, *z};
  }
  return std::string(text);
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
