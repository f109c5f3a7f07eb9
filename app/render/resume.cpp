#include "app/render/resume.h"

#include <algorithm>
#include <utility>

#include "scenes/settings/overrides.h"
#include "support/failure.h"
#include "support/files/input_file.h"
#include "support/image/image_file.h"

namespace spherelab {

EarlierRun::EarlierRun(std::string scene, KernelOptions options,
                       const std::vector<std::string>& sources)
    : scene_(std::move(scene)), options_(std::move(options)) {
  for (const std::string& source : sources) {
    std::error_code missing;
    last_edit_ = std::max(last_edit_, std::filesystem::last_write_time(source, missing));
  }
}

bool EarlierRun::is_same_png(const std::string& bytes, const Settings& settings) const {
  const auto recorded = [&](const char* key) { return png_text(bytes, key).value_or(""); };
  // Which backend ran them, and how, does not change the picture.
  const KernelOptions then = parse_variant(recorded("Variant")).options;
  return recorded("Scene") == scene_ &&
         parse_flag_line(recorded("Settings")).over({}) == settings && then.math == options_.math &&
         then.user.kernel == options_.user.kernel && then.user.shader == options_.user.shader &&
         recorded("Macros") == options_.user.macros();
}

bool EarlierRun::has_finished(const std::string& output, const Settings& settings) const {
  if (std::error_code missing; std::filesystem::last_write_time(output, missing) < last_edit_)
    return false;
  bool matches = false;
  const auto failure = attempt([&] {
    if (format_of(output) == ImageFormat::kPng) {
      matches = is_same_png(read_whole_file(output), settings);
    } else {
      const Image image = load_image(output).image;
      matches = image.width == settings.render.width && image.height == settings.render.height;
    }
  });
  return !failure && matches;
}

}  // namespace spherelab
