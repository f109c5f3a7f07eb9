#include "scenes/settings/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "scenes/formats/format.h"
#include "scenes/settings/codecs.h"
#include "support/text/shell.h"

namespace spherelab {
namespace {

using codec::Key;
using codec::Value;

template <class T>
const T& expect(Key key, const Value& value, std::string_view kind) {
  if (const T* held = std::get_if<T>(&value)) return *held;
  throw InputError("{} must be {}, not {}", key, kind, in_quotes(to_text(value)));
}

template <class Group, class All>
auto& part_of(All& all) {
  using Part = std::conditional_t<std::is_const_v<All>, const Group&, Group&>;
  return std::get<Part>(std::tie(all.camera, all.render, all.display, all.finish, all.data,
                                 all.data.reading, all.data.style));
}

/// `member` holds a T, or an optional one.
template <class Group, class Member, class T>
Setting row(Key key, Member Group::*member, const codec::Codec<T>& kind, std::string_view help) {
  constexpr bool kIsPicture = std::is_same_v<Group, RenderSettings> ||
                              std::is_same_v<Group, DisplaySettings> ||
                              std::is_same_v<Group, FinishSettings>;
  const Key table = std::is_same_v<Group, Camera> ? "camera" : kIsPicture ? "render" : "particles";
  const auto get = [member, write = kind.write](const Settings& all) {
    const std::optional<T> held(part_of<Group>(all).*member);
    return held ? write(*held) : std::nullopt;
  };
  const auto off = get(Settings{}) ? std::nullopt : kind.off;
  const auto set = [member, read = kind.read, off](Settings& all, Key name, const Value& value) {
    part_of<Group>(all).*member = value == off ? Member{} : Member(read(name, value));
  };
  return {table, key, kind.placeholder, help, set, get, kind.takes_text, false, off};
}

Setting in_place_of_the_eye(Setting setting) {
  setting.set = [set = setting.set](Settings& all, Key name, const Value& value) {
    set(all, name, value);
    all.camera.eye = std::nullopt;
  };
  setting.off = std::nullopt;  // An eye does that.
  return setting;
}

/// An environment is meant to be seen and to light the scene. Later rows may say otherwise.
Setting in_place_of_the_sky(Setting setting) {
  setting.set = [set = setting.set](Settings& all, Key name, const Value& value) {
    set(all, name, value);
    RenderSettings& render = all.render;
    if (render.environment.empty()) return;
    if (render.background.kind == BackgroundKind::kColor)
      render.background = {BackgroundKind::kSky, {}};
    if (render.integrator == Integrator::kStudio) render.integrator = Integrator::kPath;
  };
  return setting;
}

/// Each value joins those that are there, so a flag leaves a scene file's other parameters alone.
Setting parameters_row() {
  Setting setting = row("param", &RenderSettings::parameters, codec::parameters(),
                        "A number, or X,Y,Z, for a parameter of the shader; may be repeated");
  setting.set = [](Settings& all, Key name, const Value& value) {
    codec::add_parameters(name, value, all.render.parameters);
  };
  setting.accumulates = true;
  return setting;
}

}  // namespace

std::span<const Setting> all_settings() {
  using namespace codec;
  using Render = RenderSettings;
  constexpr double kTiny = limits::kSmallestRadius;
  static const std::vector<Setting> kAll{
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

      in_place_of_the_sky(row("environment", &Render::environment, text("FILE"),
                              "A latitude-longitude EXR or HDR picture that lights the scene")),
      row("environment_turn", &Render::environment_turn,
          unless_default(number("DEGREES", -3600, 3600)),
          "Turns it anticlockwise, as seen from above"),
      row("environment_up", &Render::environment_up, direction(),
          "Where its top is (default y, or for data the camera's up)"),
      row("integrator", &Render::integrator, choice(kIntegratorNames), "How light is worked out"),
      row("width", &Render::width, whole(1, limits::kImageSide), "In pixels"),
      row("height", &Render::height, whole(1, limits::kImageSide), "In pixels"),
      row("samples", &Render::samples, whole(1, limits::kSamples), "Samples for each pixel"),
      row("noise", &Render::noise, unless_default(number("ERROR", 0, 1)),
          "Sample each pixel until it is this clean, such as 0.005, but at most --samples times"),
      row("min_samples", &Render::min_samples, whole(2, limits::kSamples),
          "The fewest samples that --noise leaves a pixel, rounded up to a power of two"),
      row("depth", &Render::depth, whole(0, limits::kDepth), "Most bounces after the camera ray"),
      row("seed", &Render::seed, whole(0, UINT32_MAX), "Picks the random numbers"),
      row("ao_distance", &Render::ao_distance, number("LENGTH", kTiny, 1e30),
          "How far ao and studio look for occluders"),
      row("aov", &Render::aov, choice(kAovNames), "Show the light, or a fact about what is hit"),
      row("background", &Render::background, background(), "What rays that miss see"),
      parameters_row(),
      row("time", &Render::time, unless_default(number("SECONDS", -1e9, 1e9)), "The shader's time"),
      row("texture", &Render::texture, text("FILE"), "A picture for the shader"),
      row("transfer", &DisplaySettings::gamma, transfer(), "The curve of 8-bit output"),
      row("exposure", &DisplaySettings::exposure, number("STOPS", -64, 64),
          "Brightens or darkens 8-bit output"),
      row("denoise", &FinishSettings::denoise, unless_default(on_or_off()),
          "Clean the picture with Open Image Denoise; biased, and not bit-exact"),
      row("layers", &FinishSettings::layers, some_of(kLayerNames),
          "Add any of normal, depth, albedo and index to an EXR"),

      row("frame", &DataSettings::frame, unless_default(whole(0, limits::kFrames)),
          "Which frame of a trajectory, from 0"),
      row("color_by", &Style::color_by, column(),
          "type, chain, x, y, z, radius, index, or any column that info lists"),
      row("color_map", &Style::color_map, choice(kColorMapNames), "For numbers"),
      row("color_range", &Style::color_range, range(),
          "The values at the map's ends (default: the least and the greatest)"),
      row("color_bar", &Style::color_bar, on_or_off(),
          "Draw what the colours mean (default: with --color-by)"),
      row("colors", &Style::colors, by_label("LABEL=#RRGGBB,...", parse_srgb, "#{:06x}"),
          "For types, or the labels of --color-by"),
      row("radius", &Style::radii, by_label("[TYPE=]LENGTH,...", parse_radius),
          "In place of the file's, the element's or the guessed one"),
      row("radius_scale", &Style::radius_scale, number("FACTOR", kTiny), "Multiplies every radius"),
      row("types", &Style::types, by_label("TYPE=NAME,...", parse_name),
          "Names types; elements bring their colours and radii"),
      row("hide", &Style::hidden, list("TYPE,...", /*keeps_blanks=*/false),
          "Leaves out those types, or water"),
      row("slice", &Style::slice, plane(), "Cuts away the particles on that side of a plane"),
      row("slice_at", &Style::slice_at, number("POSITION", -limits::kLargestLength),
          "Where that plane is (default: the middle)"),
      row("cell", &Style::cell, on_or_off(), "Outline the simulation's box"),
      row("format", &ReadOptions::format, name_among(all_formats(), "format"),
          "By default, from the name and the content"),
      row("labels", &ReadOptions::labels, unless_default(choice(kLabelKindNames, "types|elements")),
          "Whether 1 and B are hydrogen and boron (default: guessed)"),
      row("columns", &ReadOptions::columns, list("NAME,...", /*keeps_blanks=*/true),
          "Names a row's columns, where the file does not"),
      row("unit", &ReadOptions::unit, unless_default(choice(kLengthUnitNames, "angstrom|bohr|nm")),
          "Of the file's lengths, which become angstroms (default: as it says)"),
      row("decimal", &ReadOptions::decimal_mark,
          unless_default(choice(kDecimalMarkNames, "point|comma")),
          "The decimal mark; the other one then groups thousands"),
  };
  return kAll;
}

const Setting& setting_called(std::string_view name) {
  std::string key(name);
  std::ranges::replace(key, '-', '_');
  std::vector<std::string_view> keys;
  for (const Setting& setting : all_settings()) keys.push_back(setting.key);
  return all_settings()[index_of_name("setting", key, keys)];
}

std::string Setting::flag_name() const {
  std::string name(key);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::string flags_for(const Settings& settings) {
  return flags_for(settings, [](const Setting& /*setting*/) { return false; });
}

std::string flags_for(const Settings& settings,
                      const std::function<bool(const Setting&)>& may_have) {
  std::vector<std::string> flags;
  for (const Setting& setting : all_settings()) {
    const auto add = [&](const Value& value) {
      flags.push_back(fmt::format("--{}={}", setting.flag_name(), shell_word(to_text(value))));
    };
    const auto value = setting.get(settings);
    if (setting.off && (!value || setting.accumulates) && may_have(setting)) add(*setting.off);
    if (value) add(*value);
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
