#include "scenes/load/toml.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>

#include "scenes/load/toml_document.h"
#include "scenes/model/checked.h"
#include "scenes/model/statistics.h"
#include "scenes/settings/camera_keys.h"
#include "scenes/settings/color_text.h"
#include "scenes/settings/overrides.h"
#include "scenes/settings/rule_text.h"
#include "support/input_error.h"
#include "support/limits.h"
#include "support/text/numbers.h"

namespace spherelab {
namespace {

namespace fs = std::filesystem;
using Key = std::string_view;

std::optional<double> number_of(const toml::node& node) {
  if (const auto* whole = node.as_integer()) return static_cast<double>(whole->get());
  return node.value_exact<double>();
}

/// A list, or a table of labels, becomes the text that its flag would have.
SettingValue value_of(Key key, const toml::node& node, bool is_item = false) {
  if (const auto number = number_of(node)) return *number;
  if (const auto* word = node.as_string()) return word->get();
  if (const auto* on = node.as_boolean()) return on->get();
  const auto* list = node.as_array();
  if (list != nullptr && list->size() == 3 && std::all_of(list->begin(), list->end(), number_of))
    return Vec3d{*number_of((*list)[0]), *number_of((*list)[1]), *number_of((*list)[2])};
  std::vector<std::string> items;
  if (list != nullptr && !is_item) {
    for (const toml::node& item : *list) {
      if (item.is_array()) throw InputError("{} cannot hold lists within lists", key);
      items.push_back(to_text(value_of(key, item, true)));
    }
  } else if (const auto* table = node.as_table(); table != nullptr && !is_item) {
    for (const auto& [label, item] : *table)
      items.push_back(fmt::format("{}={}", label.str(), to_text(value_of(key, item, true))));
  } else {
    throw InputError("{} cannot hold a date, or lists within lists", key);
  }
  return fmt::to_string(fmt::join(items, ","));
}

class SceneFileReader {
 public:
  SceneFileReader(const fs::path& path, std::vector<fs::path> includers)
      : path_(path), chain_(std::move(includers)) {
    chain_.push_back(path);
  }

  Description read() && {
    const toml::table root = parse_document(path_);
    // First, because a newer file is likely to have keys that are unknown here.
    with(root, "version", check_version);
    allow_keys(root, {"version", "camera", "render", "particles", "materials", "spheres",
                      "capsules", "files"});
    if (root.size() == (root.contains("version") ? 1 : 0)) {
      throw InputError("{} is empty", path_.string());
    }

    read_settings(root, "camera");
    read_settings(root, "render");
    read_settings(root, "particles");
    for (std::string* file : {&scene_.settings.render.environment, &scene_.settings.render.texture,
                              &scene_.settings.data.reading.topology}) {
      if (!file->empty()) *file = path_.parent_path() / *file;
    }
    if (const auto* materials = root.get("materials")) {
      for (const auto& [name, node] : as_table(*materials, "materials")) {
        looks_[std::string(name)] = read_material(as_table(node, "a material"));
      }
    }
    for (const auto* table : tables(root, "spheres")) read_sphere(*table);
    for (const auto* table : tables(root, "capsules")) read_capsule(*table);
    for (const auto* table : tables(root, "files")) include_file(*table);
    if (scene_.spheres.empty() && scene_.capsules.empty() && data_.empty())
      scene_.notes.push_back(path_.string() + " has no spheres");
    if (const auto note = rounding_note(path_.string(), rounding_, typical_radius(scene_.spheres)))
      scene_.notes.push_back(*note);
    scene_.files.push_back(path_);
    return {std::move(scene_), std::move(data_)};
  }

 private:
  static void check_version(Key key, const SettingValue& value) {
    const auto version =
        checked_whole(key, as_number(key, value), 1, std::numeric_limits<std::uint32_t>::max());
    if (version > kSceneFileVersion) {
      throw InputError("version {} needs a newer spherelab; this one reads up to version {}",
                       version, kSceneFileVersion);
    }
  }

  void read_settings(const toml::table& root, Key name) {
    if (!root.contains(name)) return;
    const toml::table& table = as_table(*root.get(name), name);
    std::vector<Key> keys;
    for (const Setting& setting : all_settings()) {
      if (setting.table != name) continue;
      keys.push_back(setting.key);
      if (setting.key == "style" && table.contains("style")) {
        read_rules(*table.get("style"));
      } else {
        with(table, setting.key, [&](Key k, const auto& v) { setting.set(scene_.settings, k, v); });
      }
    }
    if (name == "camera") {
      keys.emplace_back("keys");
      for (const auto* one : tables(table, "keys", "camera.")) read_camera_key(*one);
    }
    for (const Setting& setting : all_settings()) {
      if (const toml::node* node = setting.table != name ? table.get(setting.key) : nullptr)
        throw InputError("{}: the key {} belongs under [{}]", place(*node), in_quotes(setting.key),
                         setting.table);
    }
    allow_keys(table, keys);
    const Camera& camera = scene_.settings.camera;
    if (camera.eye && camera.eye == camera.target) {
      throw InputError("{}: eye and target are the same point", place(table));
    }
  }

  void read_camera_key(const toml::table& table) {
    allow_keys(table, {kCameraKeyParts.begin(), kCameraKeyParts.end()});
    std::string text;
    for (const Key part : kCameraKeyParts)
      with(table, part,
           [&](Key k, const auto& v) { text += fmt::format("{}={} ", k, to_text(v)); });
    blame(place(table), [&] { add_camera_key(text, scene_.settings.camera.keys); });
  }

  /// Each is a flag's text, or a table with `select` and the keys of a look.
  void read_rules(const toml::node& node, bool is_item = false) {
    std::vector<StyleRule>& rules = scene_.settings.data.style.rules;
    if (const auto* list = node.as_array(); list != nullptr && !is_item) {
      for (const toml::node& item : *list) read_rules(item, true);
    } else if (const auto* table = node.as_table()) {
      allow_keys(*table, {"select", "color", "radius", "opacity", "as"});
      require_keys(*table, "style", {"select"});
      StyleRule rule;
      with(*table, "select", [&](Key k, const auto& v) { rule.selection = as_word(k, v); });
      for (const Key key : kLookKeys)
        with(*table, key, [&](Key k, const auto& v) { set_look(rule, k, to_text(v)); });
      blame(place(node), [&] { add_rule(rule, rules); });
    } else {
      blame(place(node), [&] { add_rules(as_word("style", value_of("style", node)), rules); });
    }
  }

  Surface read_material(const toml::table& table) {
    allow_keys(table, {"type", "color", "emission", "roughness", "fuzz", "ior", "transparency",
                       "opacity"});
    Material material = diffuse();
    with(table, "type",
         [&](Key k, const auto& v) { material.kind = kMaterialKindNames.parse(as_word(k, v)); });
    with(table, "emission",
         [&](Key k, const auto& v) { material.emission = checked_radiance(k, as_color(k, v)); });
    with(table, "fuzz",
         [&](Key k, const auto& v) { material.fuzz = checked_fraction(k, as_number(k, v)); });
    with(table, "roughness",
         [&](Key k, const auto& v) { material.roughness = checked_fraction(k, as_number(k, v)); });
    with(table, "ior", [&](Key k, const auto& v) { material.ior = checked_ior(as_number(k, v)); });
    with(table, "transparency", [&](Key k, const auto& v) {
      material.transparency = checked_fraction(k, as_number(k, v));
    });
    with(table, "opacity",
         [&](Key k, const auto& v) { material.opacity = checked_fraction(k, as_number(k, v)); });
    for (const auto& [key, kind] : {std::pair("fuzz", MaterialKind::kMetal),
                                    {"ior", MaterialKind::kGlass},
                                    {"transparency", MaterialKind::kGlass}}) {
      if (!table.contains(key) || material.kind == kind) continue;
      scene_.notes.push_back(fmt::format("{}: {} does nothing without type = \"{}\"",
                                         place(*table.get(key)), key, kMaterialKindNames.of(kind)));
    }
    if (table.contains("roughness") && material.kind == MaterialKind::kDiffuse) {
      scene_.notes.push_back(
          fmt::format(R"({}: roughness does nothing without type = "metal" or "glass")",
                      place(*table.get("roughness"))));
    }
    if (material.kind == MaterialKind::kMetal && material.roughness > 0 && material.fuzz > 0)
      throw InputError("{}: give roughness or fuzz, not both", place(*table.get("fuzz")));
    return {color_in(table, kDefaultColor), scene_.add_material(material)};
  }

  void read_sphere(const toml::table& table) {
    allow_keys(table, {"center", "radius", "material", "color"});
    require_keys(table, "sphere", {"center", "radius"});
    const Sphere sphere{point_in(table, "center"), radius_in(table)};
    scene_.add_sphere(sphere, surface_in(table));
  }

  void read_capsule(const toml::table& table) {
    allow_keys(table, {"start", "end", "radius", "material", "color"});
    require_keys(table, "capsule", {"start", "end", "radius"});
    const Capsule capsule{point_in(table, "start"), point_in(table, "end"), radius_in(table)};
    if (capsule.radius < 0)
      throw InputError("{}: a capsule's radius must be positive", place(*table.get("radius")));
    scene_.add_capsule(capsule, surface_in(table));
  }

  Vec3 point_in(const toml::table& table, Key key) {
    Vec3d exact;
    with(table, key, [&](Key k, const auto& v) { exact = checked_position(k, as_triple(k, v)); });
    const Vec3 point = narrow(exact);
    rounding_ = std::max(rounding_, length(widen(point) - exact));
    return point;
  }

  float radius_in(const toml::table& table) const {
    float radius = 0;
    with(table, "radius", [&](Key k, const auto& v) { radius = checked_radius(as_number(k, v)); });
    return radius;
  }

  Surface surface_in(const toml::table& table) const {
    Surface look = plain_look_;
    with(table, "material", [&](Key k, const auto& v) { look = look_named(as_word(k, v)); });
    return {color_in(table, look.color), look.material};
  }

  void include_file(const toml::table& table) {
    if (scene_.files.size() + data_.size() >= limits::kIncludedFiles) {
      throw InputError("{}: a scene includes at most {} files", place(table),
                       limits::kIncludedFiles);
    }
    allow_keys(table, {"path"});
    require_keys(table, "file", {"path"});
    with(table, "path", [&](Key key, const auto& value) {
      const fs::path path = path_.parent_path() / as_word(key, value);
      if (!is_scene_file(path)) {
        DataSource& source = data_.emplace_back();
        source.names = {path};
        source.place = place(*table.get(key));
        return;
      }
      for (const fs::path& includer : chain_) {
        std::error_code missing;
        if (equivalent(path, includer, missing))
          throw InputError("{} includes itself", path.string());
      }
      if (chain_.size() == limits::kIncludeDepth) {
        throw InputError("scene files are nested more than {} deep", limits::kIncludeDepth);
      }
      const Description included = read_toml(path, chain_);
      scene_.append(included.scene);
      for (DataSource source : included.data) {
        source.settings = overridden(source.settings, included.scene.settings.data);
        data_.push_back(source);
      }
    });
  }

  Surface look_named(const std::string& name) const {
    if (const auto found = looks_.find(name); found != looks_.end()) return found->second;
    std::vector<std::string_view> names;
    for (const auto& [known, look] : looks_) names.push_back(known);
    throw InputError("{}{}", unknown_name("material", name, names),
                     names.empty() ? "; this file has no [materials.NAME] table" : "");
  }

  Vec3 color_in(const toml::table& table, Vec3 color) const {
    with(table, "color", [&](Key k, const auto& v) { color = checked_color(as_color(k, v)); });
    return color;
  }

  /// Calls `use(key, value)` if the key is there, and blames its line for any error.
  template <class Use>
  void with(const toml::table& table, Key key, const Use& use) const {
    if (const toml::node* node = table.get(key)) {
      blame(place(*node), [&] { use(key, value_of(key, *node)); });
    }
  }

  void allow_keys(const toml::table& table, const std::vector<Key>& keys) const {
    for (const auto& entry : table) {
      blame(place(entry.first), [&] { index_of_name("key", entry.first, keys); });
    }
  }

  void require_keys(const toml::table& table, std::string_view what,
                    const std::vector<Key>& keys) const {
    for (const Key key : keys) {
      if (!table.contains(key)) throw InputError("{}: this {} has no {}", place(table), what, key);
    }
  }

  const toml::table& as_table(const toml::node& node, std::string_view what) const {
    if (const auto* table = node.as_table()) return *table;
    throw InputError("{}: {} must be a table of keys", place(node), what);
  }

  std::vector<const toml::table*> tables(const toml::table& root, Key key, Key prefix = "") const {
    std::vector<const toml::table*> found;
    if (const toml::node* node = root.get(key)) {
      if (!node->is_array())
        throw InputError("{}: begin each with [[{}{}]]", place(*node), prefix, key);
      for (const toml::node& item : *node->as_array())
        found.push_back(&as_table(item, "each entry"));
    }
    return found;
  }

  template <class Parsed>
  std::string place(const Parsed& parsed) const {
    return fmt::format("{}:{}", path_.string(), parsed.source().begin.line);
  }

  fs::path path_;
  std::vector<fs::path> chain_;  ///< The includers and this file.
  Scene scene_;
  std::vector<DataSource> data_;
  Surface plain_look_{kDefaultColor, scene_.add_material(diffuse())};
  std::map<std::string, Surface> looks_;
  double rounding_ = 0;
};

}  // namespace

Description read_toml(const fs::path& path, const std::vector<fs::path>& includers) {
  return SceneFileReader(path, includers).read();
}

}  // namespace spherelab
