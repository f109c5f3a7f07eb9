#include "scenes/settings/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "scenes/settings/rows.h"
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

}  // namespace

std::span<const Setting> all_settings() {
  static const std::vector<Setting> kAll = [] {
    std::vector<Setting> all;
    for (const auto rows :
         {camera_rows, render_rows, annotation_rows, data_rows, style_rows, reading_rows})
      std::ranges::move(rows(), std::back_inserter(all));
    return all;
  }();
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

std::string flags_for(const Settings& settings, const Settings& own) {
  return flags_for(settings, [&](const Setting& setting) { return setting.get(own).has_value(); });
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
