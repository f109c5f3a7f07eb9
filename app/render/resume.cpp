#include "app/render/resume.h"

#include <algorithm>
#include <utility>

#include "backends/compile/variant.h"
#include "scenes/settings/table.h"
#include "support/failure.h"
#include "support/files/input_file.h"
#include "support/image/image_file.h"

namespace spherelab {

EarlierRun::EarlierRun(std::string scene, std::string variant,
                       const std::vector<std::string>& sources)
    : scene_(std::move(scene)), variant_(std::move(variant)) {
  for (const std::string& source : sources) {
    std::error_code missing;
    last_edit_ = std::max(last_edit_, std::filesystem::last_write_time(source, missing));
  }
}

bool EarlierRun::is_same_png(const std::string& bytes, const Shot& shot) const {
  // Which backend ran them, and how, does not change the picture.
  const KernelOptions then = parse_variant(png_text(bytes, "Variant").value_or("")).options;
  const KernelOptions now = parse_variant(variant_).options;
  return png_text(bytes, "Scene") == scene_ && png_text(bytes, "Settings") == flags_for(shot) &&
         then.math == now.math && then.user == now.user;
}

bool EarlierRun::has_finished(const std::string& output, const Shot& shot) const {
  if (std::error_code missing; std::filesystem::last_write_time(output, missing) < last_edit_)
    return false;
  bool matches = false;
  const auto failure = attempt([&] {
    if (format_of(output) == ImageFormat::kPng) {
      matches = is_same_png(InputFile(output).read_rest(), shot);
    } else {
      const Image image = load_image(output).image;
      matches = image.width == shot.width && image.height == shot.height;
    }
  });
  return !failure && matches;
}

}  // namespace spherelab
