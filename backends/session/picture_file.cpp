#include "backends/session/picture_file.h"

#include "backends/session/legend_painter.h"
#include "scenes/settings/table.h"
#include "support/build_config.h"
#include "support/files/output_file.h"
#include "support/image/exr.h"
#include "support/image/netpbm.h"
#include "support/image/summary.h"
#include "support/input_error.h"

namespace spherelab {

Metadata provenance(const PictureInfo& info, const std::string& hash) {
  Metadata metadata{{"Software", "spherelab " + std::string(build::kVersion)},
                    {"Scene", info.scene},
                    {"Variant", info.variant},
                    {"Settings", flags_for(info.settings)},
                    {"Hash", hash}};
  if (!info.macros.empty()) metadata.push_back({"Macros", info.macros});
  for (const auto& entry : info.record) {
    if (!text_under(entry.first, metadata)) metadata.push_back(entry);
  }
  return metadata;
}

DisplayImage display_of(const Image& image, const PictureInfo& info) {
  DisplayImage display = develop(image, info.settings.tone_map());
  draw_legend(display, info.legend, info.settings);
  return display;
}

void require_room_for_layers(const std::filesystem::path& path, const Settings& settings) {
  if (settings.finish.layers.none() || format_of(path) == ImageFormat::kExr) return;
  throw InputError(
      "only an EXR file holds layers, and {} is none; name one that ends in .exr, or give "
      "--layers=none",
      path == "-" ? "standard output" : path.string());
}

void save_image(const std::filesystem::path& path, const Image& image, const PictureInfo& info,
                const ImageLayers& layers) {
  require_room_for_layers(path, info.settings);
  const ImageFormat format = format_of(path);
  if (is_linear(format))
    return write_file(path, format == ImageFormat::kPfm ? encode_pfm(image)
                                                        : encode_exr(image, info.record, layers));
  if (!has_alpha(format))
    return save_display_image(path, display_of(without_alpha(image), info), {});
  save_display_image(path, display_of(image, info), provenance(info, hash_of(image)),
                     info.settings.shown_gamma());
}

}  // namespace spherelab
