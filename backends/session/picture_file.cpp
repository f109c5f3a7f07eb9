#include "backends/session/picture_file.h"

#include "backends/session/annotation_painter.h"
#include "scenes/settings/table.h"
#include "support/build_config.h"
#include "support/files/output_file.h"
#include "support/image/exr.h"
#include "support/image/netpbm.h"
#include "support/image/summary.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {

Metadata provenance(const PictureInfo& info, const std::string& hash) {
  Metadata metadata{{"Software", "spherelab " + std::string(build::kVersion)},
                    {"Scene", info.scene},
                    {"Variant", info.variant},
                    {"Settings", flags_for(info.settings, info.own_settings)},
                    {"Hash", hash}};
  if (!info.macros.empty()) metadata.push_back({"Macros", info.macros});
  for (const auto& entry : info.record) {
    if (!text_under(entry.first, metadata)) metadata.push_back(entry);
  }
  return metadata;
}

DisplayImage display_of(const Image& image, const PictureInfo& info) {
  DisplayImage display = develop(image, info.settings.tone_map());
  annotate(display, info.captions, info.settings);
  return display;
}

void require_room_for_layers(const std::filesystem::path& path, const Settings& settings) {
  if (settings.finish.layers.none() || format_of(path) == ImageFormat::kExr) return;
  throw InputError(
      "only an EXR file holds layers, and {} is none; name one that ends in .exr, or give "
      "--layers=none",
      path == "-" ? "standard output" : path.string());
}

std::optional<std::string> note_on_lost_annotations(const std::string& name, ImageFormat format,
                                                    const Captions& captions,
                                                    const Settings& settings) {
  const Annotations& wanted = settings.annotations;
  std::vector<std::string_view> lost;
  if (captions.legend && (settings.data.style.color_bar || !wanted.legend_title.empty()))
    lost.emplace_back("colour bar");
  if (wanted.axes) lost.emplace_back("axes");
  if (wanted.scale_bar) lost.emplace_back("scale bar");
  if (!wanted.label.empty()) lost.emplace_back("label");
  if (lost.empty() || !is_linear(format)) return std::nullopt;
  return fmt::format("{} holds only light, so it has no {}; PNG and PPM have them", name,
                     either_of(lost));
}

std::string png_of(const Image& image, const PictureInfo& info) {
  return with_metadata(encode_png(display_of(image, info)), provenance(info, hash_of(image)),
                       info.settings.shown_gamma());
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
  write_file(path, png_of(image, info));
}

}  // namespace spherelab
