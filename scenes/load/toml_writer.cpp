#include "scenes/load/toml_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "scenes/load/toml.h"
#include "scenes/model/checked.h"
#include "scenes/settings/table.h"
#include "support/files/output_file.h"
#include "support/text/utf8.h"

namespace spherelab {
namespace {

template <class Vector>
std::string toml_triple(const Vector& v) {
  return fmt::format("[{}, {}, {}]", v.x, v.y, v.z);
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const bool needs_escape = c == '"' || c == '\\' || (c >= 0 && c < ' ');
    quoted += needs_escape ? fmt::format("\\u{:04x}", static_cast<int>(c)) : std::string(1, c);
  }
  return quoted + '"';
}

std::string toml_value(const SettingValue& value) {
  if (const auto* triple = std::get_if<Vec3d>(&value)) return toml_triple(*triple);
  return std::holds_alternative<std::string>(value) ? toml_string(to_text(value)) : to_text(value);
}

std::string settings_text(const Settings& settings) {
  std::string text = fmt::format("version = {}\n", kSceneFileVersion);
  std::string_view table;
  for (const Setting& setting : all_settings()) {
    const auto value = setting.get(settings);
    if (!value) continue;
    if (std::exchange(table, setting.table) != setting.table)
      text += fmt::format("\n[{}]\n", table);
    text += fmt::format("{} = {}\n", setting.key, toml_value(*value));
  }
  return text;
}

std::string materials_text(const Scene& scene) {
  std::string text;
  for (std::size_t i = 0; i < scene.materials.size(); ++i) {
    const Material& m = scene.materials[i];
    text += fmt::format("\n[materials.m{}]\ntype = \"{}\"\n", i, kMaterialKindNames.of(m.kind));
    if (is_rough(m)) text += fmt::format("roughness = {}\n", m.roughness);
    if (m.kind == MaterialKind::kMetal && !is_rough(m)) text += fmt::format("fuzz = {}\n", m.fuzz);
    if (m.kind == MaterialKind::kGlass)
      text += fmt::format("ior = {}\ntransparency = {}\n", m.ior, m.transparency);
    if (kernel::emits(m)) text += fmt::format("emission = {}\n", toml_triple(m.emission));
    if (m.opacity < 1) text += fmt::format("opacity = {}\n", m.opacity);
  }
  return text;
}

std::string spheres_text(const Scene& scene) {
  std::string text;
  for (std::size_t i = 0; i < scene.spheres.size(); ++i) {
    text += fmt::format("\n[[spheres]]\ncenter = {}\nradius = {}\nmaterial = \"m{}\"\ncolor = {}\n",
                        toml_triple(scene.spheres[i].center), scene.spheres[i].radius,
                        scene.surfaces[i].material, toml_triple(scene.surfaces[i].color));
  }
  return text;
}

std::string capsules_text(const Scene& scene) {
  std::string text;
  for (std::size_t i = 0; i < scene.capsules.size(); ++i) {
    const auto& [start, end, radius] = scene.capsules[i];
    const auto& [color, material] = scene.capsule_surfaces[i];
    text += fmt::format(
        "\n[[capsules]]\nstart = {}\nend = {}\nradius = {}\nmaterial = \"m{}\"\ncolor = {}\n",
        toml_triple(start), toml_triple(end), radius, material, toml_triple(color));
  }
  return text;
}

std::string table_text(const Scene& scene) {
  std::string text = "x,y,z,radius,red,green,blue,material,fuzz,ior\n";
  for (std::size_t i = 0; i < scene.spheres.size(); ++i) {
    const auto& [center, radius] = scene.spheres[i];
    const Vec3& color = scene.surfaces[i].color;
    const Material& m = scene.materials[scene.surfaces[i].material];
    text += fmt::format("{},{},{},{},{},{},{},{},{},{}\n", center.x, center.y, center.z, radius,
                        color.x, color.y, color.z, kMaterialKindNames.of(m.kind), m.fuzz, m.ior);
  }
  return text;
}

std::string shapes_text(const Scene& scene) {
  return materials_text(scene) + spheres_text(scene) + capsules_text(scene);
}

std::string file_text(const std::string& name) {
  return fmt::format("\n[[files]]\npath = {}\n", toml_string(name));
}

}  // namespace

void write_toml(const std::filesystem::path& path, const Scene& scene, const Camera& camera) {
  Settings settings = scene.settings;
  settings.camera = camera;
  settings.data = {};  // They are in the spheres already.
  constexpr std::size_t kMostInline = 10000;
  const auto fits_a_table = [](const Material& m) {
    return !kernel::emits(m) && m.transparency == 1 && !is_rough(m) && m.opacity == 1;
  };
  if (scene.spheres.size() <= kMostInline || !std::ranges::all_of(scene.materials, fits_a_table)) {
    return write_file(path, settings_text(settings) + shapes_text(scene));
  }
  std::filesystem::path table = path;
  table.replace_filename(as_utf8(path.stem().native()) + ".csv");
  write_file(table, table_text(scene));
  const std::string capsules =
      scene.capsules.empty() ? "" : materials_text(scene) + capsules_text(scene);
  write_file(path, settings_text(settings) + capsules + file_text(table.filename()));
}

bool write_toml(const std::filesystem::path& path, const Description& description) {
  std::string text = settings_text(description.scene.settings) + shapes_text(description.scene);
  for (const DataSource& source : description.data) {
    if (source.names.size() > 1 || source.settings != DataSettings{}) return false;
    if (as_utf8(source.names.front()) != source.names.front())
      return false;  // TOML has no other text.
    text += file_text(source.names.front());
  }
  write_file(path, text);
  return true;
}

}  // namespace spherelab
