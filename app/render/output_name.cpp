#include "app/render/output_name.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "scenes/formats/format.h"
#include "scenes/load/load.h"
#include "support/files/file_series.h"
#include "support/text/names.h"

namespace spherelab {

namespace {

/// What only looks like an extension, and is all that tells a file from its neighbours, as in
/// dump.1000, 1abc.pdb2 and LAMMPS's dump.melt.
std::string telling_ending(const std::string& scene) {
  const std::filesystem::path path = without_compression(scene);
  const std::string extension = lower_case(path.extension().native());
  const bool is_of_a_format = std::ranges::any_of(
      all_formats(), [&](const Format& format) { return has_word(format.extensions, extension); });
  const bool tells = extension.find_first_of("0123456789") != std::string::npos ||
                     (path.stem() == "dump" && !is_of_a_format && !is_scene_file(path));
  std::error_code absent;
  return tells && std::filesystem::exists(scene, absent) ? path.extension() : "";
}

}  // namespace

OutputName OutputName::after(const std::vector<std::string>& names, bool is_numbered) {
  std::string text;
  for (const char c :
       stem_of(names.front()) + (names.size() == 1 ? telling_ending(names.front()) : ""))
    text.append(c == '%' ? 2 : 1, c);
  return OutputName(text + (is_numbered ? "-%04d.png" : ".png"));
}

std::string OutputName::of(std::size_t number) const {
  std::string name;
  for (std::string_view rest = text_; !rest.empty();) {
    const auto field = number_field_at(rest);
    name += field ? fmt::format("{:0{}}", number, field->fewest_digits) : std::string{rest.front()};
    rest.remove_prefix(field ? field->length : rest.starts_with("%%") ? 2 : 1);
  }
  return name;
}

std::string stem_of(const std::string& scene) {
  std::string whole = without_compression(scene).stem();
  if (std::error_code absent; std::filesystem::exists(scene, absent)) return whole;
  std::string stem;
  for (std::string_view rest = whole; !rest.empty();) {
    const auto field = number_field_at(rest);
    if (!field && !rest.starts_with('*')) stem += rest.front();
    rest.remove_prefix(field ? field->length : 1);
  }
  if (stem != whole) stem.erase(stem.find_last_not_of("._-") + 1);
  return stem.empty() ? "frame" : stem;
}

}  // namespace spherelab
