#include "scenes/settings/overrides.h"

#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"
#include "support/text/shell.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

/// A switch's truth, a number, three numbers with commas, or else a word.
SettingValue parse_value(const Setting& setting, const std::string& text) {
  if (setting.takes_text) return as_utf8(text);  // As the labels and columns of a file are.
  if (setting.placeholder.empty() && (text == "true" || text == "false")) return text == "true";
  if (const auto number = to_number(trim(text))) return *number;
  if (const auto parts = split(text, ','); parts.size() == 3) {
    const auto x = to_number(trim(parts[0]));
    const auto y = to_number(trim(parts[1]));
    const auto z = to_number(trim(parts[2]));
    if (x && y && z) return Vec3d{*x, *y, *z};
  }
  return text;
}

}  // namespace

Overrides Overrides::of(const Settings& settings) {
  Overrides all;
  for (const Setting& setting : all_settings()) {
    if (const auto value = setting.get(settings)) all.values[&setting] = *value;
  }
  return all;
}

Settings Overrides::over(Settings settings) const {
  for (const auto& [setting, value] : values) setting->set(settings, setting->key, value);
  return settings;
}

void Overrides::add(const Overrides& later) {
  for (const auto& [setting, value] : later.values) {
    if (setting->key == "eye") values.erase(&setting_called("view"));
    if (setting->key == "view") values.erase(&setting_called("eye"));
    const auto [entry, is_new] = values.try_emplace(setting, value);
    if (is_new) continue;
    if (!setting->accumulates) {
      entry->second = value;
      continue;
    }
    const std::string joined = to_text(entry->second) + setting->separator + to_text(value);
    entry->second = joined;
    // So that it does not grow in a loop. But a "none" must stay, for the scene's own values.
    if (joined.find("none") == std::string::npos)
      entry->second = setting->get(over({})).value_or(joined);
  }
}

Overrides parse_flags(const std::vector<TypedFlag>& flags) {
  Overrides parsed;
  Overrides sized;  // --width and --height come before --size, in any order.
  for (const TypedFlag& flag : flags) {
    if (flag.name == kSizeFlag.name) {
      const auto size = blame("--size", [&] { return parse_size(flag.text, limits::kImageSide); });
      sized.values = {{&setting_called("width"), 1.0 * size.first},
                      {&setting_called("height"), 1.0 * size.second}};
    } else {
      const Setting& setting = setting_called(flag.name);
      const auto earlier = parsed.values.find(&setting);
      const bool adds = setting.accumulates && earlier != parsed.values.end();
      parsed.values[&setting] = parse_value(
          setting, adds ? to_text(earlier->second) + setting.separator + flag.text : flag.text);
    }
  }
  parsed.values.merge(sized.values);
  if (parsed.values.contains(&setting_called("eye")) &&
      parsed.values.contains(&setting_called("view")))
    throw InputError("give --eye or --view, not both");
  Settings trial;
  for (const auto& [setting, value] : parsed.values)
    setting->set(trial, "--" + setting->flag_name(), value);
  return parsed;
}

Overrides parse_flag_line(std::string_view line) {
  std::vector<TypedFlag> flags;
  for (const std::string& word : shell_words(line)) {
    if (!word.starts_with("--"))
      throw InputError("write each flag as --NAME=VALUE, not {}", in_quotes(word));
    const std::size_t equals = word.find('=');
    const std::string name = word.substr(0, equals).substr(2);
    const std::string placeholder =
        name == kSizeFlag.name ? kSizeFlag.placeholder : setting_called(name).placeholder;
    if (equals == std::string::npos && !placeholder.empty())
      throw InputError("{0} needs a value, as in {0}={1}", word, placeholder);
    flags.push_back({name, equals == std::string::npos ? "true" : word.substr(equals + 1)});
  }
  return parse_flags(flags);
}

}  // namespace spherelab
