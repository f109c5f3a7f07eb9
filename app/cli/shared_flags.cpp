#include "app/cli/shared_flags.h"

#include <algorithm>

#include "backends/compile/code_cache.h"
#include "scenes/input_error.h"
#include "scenes/limits.h"
#include "scenes/load.h"
#include "scenes/shot/framing.h"
#include "scenes/shot/settings.h"
#include "scenes/text/numbers.h"

namespace spherelab {
namespace {

std::string flag_name(const Setting& setting) {
  std::string name(setting.key);
  std::replace(name.begin(), name.end(), '_', '-');
  return name;
}

std::vector<Flag> flags_of_table(std::string_view table) {
  std::vector<Flag> flags;
  for (const Setting& setting : all_settings()) {
    if (setting.table != table) continue;
    flags.push_back(
        {flag_name(setting), std::string(setting.placeholder), std::string(setting.help)});
  }
  return flags;
}

void apply_flags(const Arguments& arguments, Shot& shot) {
  if (const auto size = arguments.value("size")) {
    std::tie(shot.width, shot.height) =
        blame("--size", [&] { return parse_size(*size, limits::kImageSide); });
  }
  for (const Setting& setting : all_settings()) {
    const std::string name = flag_name(setting);
    if (const auto text = arguments.value(name)) {
      const bool is_switch = setting.placeholder.empty();
      setting.set(shot, "--" + name,
                  is_switch ? arguments.is_on(name) : parse_setting_value(*text));
    }
  }
}

}  // namespace

FlagGroup camera_flags() { return {"Camera (these override the scene)", flags_of_table("camera")}; }

FlagGroup picture_flags() {
  std::vector<Flag> flags = flags_of_table("render");
  flags.insert(flags.begin(), {"size", "WxH", "Width and height in pixels"});
  return {"Picture (these override the scene)", flags};
}

Scene scene_from(const std::string& name, const Arguments& arguments, const Console& console) {
  Shot trial;
  apply_flags(arguments, trial);  // A mistyped flag should not wait for a large file.
  Scene scene = load_scene(name);
  apply_flags(arguments, scene.shot);
  complete_shot(scene);
  for (const std::string& note : scene.notes) console.note(note);
  return scene;
}

std::string flags_for(const Shot& shot) {
  std::string text;
  for (const Setting& setting : all_settings()) {
    if (const auto value = setting.get(shot)) {
      text +=
          fmt::format("{}--{}={}", text.empty() ? "" : " ", flag_name(setting), to_text(*value));
    }
  }
  return text;
}

FlagGroup machine_flags() {
  return {"Machine",
          {{"device", "N", "Which GPU, in CUDA's order (default 0)"},
           {"threads", "N", "At most this many CPU threads (default: all cores)"}}};
}

Registry registry_from(const Arguments& arguments) {
  const auto device = parse_whole("--device", arguments.value("device").value_or("0"), 0, 9999);
  return Registry::standard({static_cast<int>(device), default_cache_folder()});
}

Variant choose_variant(const std::string& text, const Registry& registry, const Console& console) {
  const Variant asked = parse_variant(text);
  Variant chosen = registry.resolve(asked);
  if (chosen != asked) {
    const auto obstacle = registry.obstacle(registry.names().front());
    console.note(fmt::format("auto chose {}{}", chosen.name(),
                             obstacle ? ", because " + obstacle->reason : ""));
  }
  return chosen;
}

Flag json_flag() { return {"json", "", "Print the result as one JSON object"}; }

}  // namespace spherelab
