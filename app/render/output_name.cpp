#include "app/render/output_name.h"

#include <fmt/core.h>

#include <filesystem>

#include "support/files/file_series.h"
#include "support/text/names.h"

namespace spherelab {

OutputName OutputName::after(const std::string& scene, bool is_numbered) {
  std::string text;
  for (const char c : stem_of(scene)) text.append(c == '%' ? 2 : 1, c);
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
  std::filesystem::path path(scene);
  if (lower_case(path.extension().string()) == ".gz") path.replace_extension();
  std::string whole = path.stem();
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
