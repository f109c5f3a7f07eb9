#include "app/render/output_name.h"

#include <fmt/core.h>

#include <filesystem>

#include "scenes/text/names.h"

namespace spherelab {
namespace {

/// The length of the %d or %0Nd that `text` starts with, or 0.
std::size_t mark_length(std::string_view text) {
  if (text.starts_with("%d")) return 2;
  return text.size() >= 4 && text.starts_with("%0") && text[2] >= '1' && text[2] <= '9' &&
                 text[3] == 'd'
             ? 4
             : 0;
}

}  // namespace

OutputName OutputName::after(const std::string& scene, bool is_numbered) {
  return OutputName(stem_of(scene) + (is_numbered ? "-%04d.png" : ".png"));
}

std::string OutputName::of(std::size_t number) const {
  std::string name;
  for (std::string_view rest = text_; !rest.empty();) {
    const std::size_t length = mark_length(rest);
    name += length == 0 ? std::string{rest.front()}
                        : fmt::format("{:0{}}", number, length == 4 ? rest[2] - '0' : 1);
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return name;
}

std::string stem_of(const std::string& scene) {
  std::filesystem::path path(scene);
  if (lower_case(path.extension().string()) == ".gz") path.replace_extension();
  const std::string whole = path.stem();
  if (std::error_code absent; std::filesystem::exists(scene, absent)) return whole;
  std::string stem;
  for (std::string_view rest = whole; !rest.empty();) {
    const std::size_t length = rest.starts_with('*') ? 1 : mark_length(rest);
    if (length == 0) stem += rest.front();
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  if (stem != whole) stem.erase(stem.find_last_not_of("._-") + 1);
  return stem.empty() ? "frame" : stem;
}

}  // namespace spherelab
