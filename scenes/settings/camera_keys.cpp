#include "scenes/settings/camera_keys.h"

#include <fmt/format.h>

#include <array>

#include "scenes/settings/overrides.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr std::array<std::string_view, 7> kKeyParts{"frame", "view", "eye", "target",
                                                    "up",    "fov",  "zoom"};
constexpr std::size_t kMostCameraKeys = 1000;

/// A value runs up to the next name, so there may be spaces after its commas.
std::vector<TypedFlag> parts_of_key(std::string_view text) {
  std::vector<TypedFlag> parts;
  for (const std::string_view word : split(text, ' ')) {
    if (const std::size_t equals = word.find('='); equals != word.npos) {
      const std::string_view name =
          kKeyParts[index_of_name("name", word.substr(0, equals), kKeyParts)];
      if (has_word(names_of(parts), name)) throw InputError("a key has {} twice", name);
      parts.push_back({std::string(name), std::string(word.substr(equals + 1))});
    } else if (!parts.empty() && (parts.back().text.empty() || parts.back().text.ends_with(','))) {
      parts.back().text += word;
    } else if (!word.empty()) {
      throw InputError("write a key as in 'frame=0 view=-y zoom=2', not {}", in_quotes(text));
    }
  }
  return parts;
}

CameraKey parse_camera_key(std::string_view text) {
  CameraKey key;
  for (const TypedFlag& part : parts_of_key(text)) {
    if (part.name == "frame") {
      constexpr double kMost = limits::kFrames;
      key.frame = checked_range("frame", parse_number("frame", part.text), -kMost, kMost);
      continue;
    }
    // The rest are read as their flags are.
    const Camera said = parse_flags({part}).over({}).camera;
    if (said.view) key.view = said.view;
    if (said.eye) key.eye = said.eye;
    if (said.target) key.target = said.target;
    if (said.up) key.up = said.up;
    if (part.name == "fov") key.fov = said.fov;
    if (part.name == "zoom") key.zoom = said.zoom;
  }
  if (key.eye && key.view) throw InputError("give a key an eye or a view, not both");
  if (key == CameraKey{}) throw InputError("a key is empty");
  return key;
}

/// Repeated flags are joined by commas, and no value has a name after one.
std::string with_semicolons(std::string text) {
  for (std::size_t i = text.find(','); i != text.npos; i = text.find(',', i + 1)) {
    const std::string_view next = std::string_view(text).substr(i + 1);
    if (next.find('=') < next.find_first_of(", ")) text[i] = ';';
  }
  return text;
}

}  // namespace

std::vector<CameraKey> parse_camera_keys(std::string_view text) {
  std::vector<CameraKey> keys;
  std::optional<double> latest;
  const std::string all = with_semicolons(std::string(text));
  for (const std::string_view one : split(all, ';')) {
    if (trim(one) == "none") {
      keys.clear();
      latest.reset();
      continue;
    }
    if (keys.size() == kMostCameraKeys)
      throw InputError("there are more than {} keys", kMostCameraKeys);
    const auto frame = keys.emplace_back(parse_camera_key(one)).frame;
    if (!frame) continue;
    // Those that count from the end come last.
    if (latest && std::pair(*frame < 0, *frame) <= std::pair(*latest < 0, *latest))
      throw InputError("keys must be in the order of their frames, but {} follows {}", *frame,
                       *latest);
    latest = frame;
  }
  return keys;
}

std::string text_of(const std::vector<CameraKey>& keys) {
  std::vector<std::string> texts;
  for (const CameraKey& key : keys) {
    const std::array<std::optional<SettingValue>, kKeyParts.size()> values{
        key.frame, key.view, key.eye, key.target, key.up, key.fov, key.zoom};
    std::vector<std::string> words;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i]) words.push_back(fmt::format("{}={}", kKeyParts[i], to_text(*values[i])));
    }
    texts.push_back(fmt::to_string(fmt::join(words, " ")));
  }
  return fmt::to_string(fmt::join(texts, "; "));
}

}  // namespace spherelab
