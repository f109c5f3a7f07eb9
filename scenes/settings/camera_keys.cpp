#include "scenes/settings/camera_keys.h"

#include <fmt/format.h>

#include "scenes/settings/overrides.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

constexpr std::size_t kMostCameraKeys = 1000;

/// A value runs up to the next name, so there may be spaces after its commas.
std::vector<TypedFlag> parts_of_key(std::string_view text) {
  std::vector<TypedFlag> parts;
  for (const std::string_view word : split(text, ' ')) {
    if (const std::size_t equals = word.find('='); equals != word.npos) {
      const std::string_view name =
          kCameraKeyParts[index_of_name("name", word.substr(0, equals), kCameraKeyParts)];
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

}  // namespace

void add_camera_key(std::string_view text, std::vector<CameraKey>& keys) {
  if (keys.size() == kMostCameraKeys)
    throw InputError("there are more than {} keys", kMostCameraKeys);
  const CameraKey key = parse_camera_key(text);
  // Those that count from the end come last.
  const auto order = [](double frame) { return std::pair(frame < 0, frame); };
  for (const CameraKey& earlier : keys) {
    if (!key.frame || !earlier.frame || order(*earlier.frame) < order(*key.frame)) continue;
    throw InputError("keys must be in the order of their frames, but {} follows {}", *key.frame,
                     *earlier.frame);
  }
  keys.push_back(key);
}

std::vector<CameraKey> parse_camera_keys(std::string_view text) {
  std::vector<CameraKey> keys;
  for (const std::string_view one : split(text, ';')) {
    if (trim(one) == "none") {
      keys.clear();
    } else {
      add_camera_key(one, keys);
    }
  }
  return keys;
}

std::string text_of(const std::vector<CameraKey>& keys) {
  std::vector<std::string> texts;
  for (const CameraKey& key : keys) {
    const std::array<std::optional<SettingValue>, kCameraKeyParts.size()> values{
        key.frame, key.view, key.eye, key.target, key.up, key.fov, key.zoom};
    std::vector<std::string> words;
    for (std::size_t i = 0; i < values.size(); ++i) {
      if (values[i]) words.push_back(fmt::format("{}={}", kCameraKeyParts[i], to_text(*values[i])));
    }
    texts.push_back(fmt::to_string(fmt::join(words, " ")));
  }
  return fmt::to_string(fmt::join(texts, "; "));
}

}  // namespace spherelab
