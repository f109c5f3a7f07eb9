#include "app/render/output_name.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "scenes/formats/format.h"
#include "scenes/load/load.h"
#include "support/failure.h"
#include "support/files/file_series.h"
#include "support/files/input_file.h"
#include "support/image/png.h"
#include "support/text/names.h"

namespace spherelab {

namespace {

/// One that only looks like an extension, and is all that tells a file from its neighbours, as in
/// dump.1000, 1abc.pdb2 and LAMMPS's dump.melt.
bool has_telling_ending(const std::filesystem::path& path) {
  const std::string extension = extension_of(path);
  const bool is_of_a_format = std::ranges::any_of(
      all_formats(), [&](const Format& format) { return has_word(format.extensions, extension); });
  return extension.find_first_of("0123456789") != std::string::npos ||
         (path.stem() == "dump" && !is_of_a_format && !is_scene_file(path));
}

/// Whether `picture` is that of a file with another ending, as run.png may be of run.initial and
/// not of run.final.
bool is_a_namesakes(const std::string& picture, const std::filesystem::path& path) {
  std::filesystem::path other;
  attempt([&] {
    if (std::filesystem::is_regular_file(picture))
      other = png_text(read_whole_file(picture), "Scene").value_or("");
  });
  std::error_code absent;
  return exists(other, absent) && without_compression(other).extension() != path.extension() &&
         stem_of(other) == path.stem();
}

}  // namespace

OutputName OutputName::exactly(const std::string& name) {
  std::string text;
  for (const char c : name) text.append(c == '%' ? 2 : 1, c);
  return OutputName(text);
}

OutputName OutputName::after(const std::vector<std::string>& names, bool is_numbered) {
  const auto named = [&](const std::string& stem) {
    return OutputName(exactly(stem).text() + (is_numbered ? "-%04d.png" : ".png"));
  };
  const std::string& scene = names.front();
  OutputName usual = named(stem_of(scene));
  std::error_code absent;
  if (names.size() > 1 || !std::filesystem::exists(scene, absent)) return usual;
  const std::filesystem::path path = without_compression(scene);
  return has_telling_ending(path) || is_a_namesakes(usual.of(0), path) ? named(path.filename())
                                                                       : usual;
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
  if (scene == "-") return "stdin";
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
