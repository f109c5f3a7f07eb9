#include "app/image/image_file.h"

#include "app/image/exr.h"
#include "app/image/legend.h"
#include "app/image/netpbm.h"
#include "scenes/files/input_file.h"
#include "scenes/files/output_file.h"
#include "scenes/input_error.h"
#include "scenes/text/names.h"

namespace spherelab {

ImageFormat format_of(const std::filesystem::path& path) {
  if (path == "-") return ImageFormat::kPng;
  constexpr Names<ImageFormat, 4> kExtensions{"image extension", {".png", ".ppm", ".pfm", ".exr"}};
  return blame(path.string(),
               [&] { return kExtensions.parse(lower_case(path.extension().string())); });
}

LoadedImage load_image(const std::filesystem::path& path) {
  const std::string bytes = InputFile(path).read_rest();
  return blame(path.string(), [&]() -> LoadedImage {
    if (is_png(bytes)) return {decode_png(bytes), false, png_text(bytes, "Settings").value_or("")};
    if (bytes.starts_with("P6") || bytes.starts_with("P5")) return {decode_netpbm(bytes), false};
    if (bytes.starts_with("PF") || bytes.starts_with("Pf")) return {decode_netpbm(bytes), true};
    if (bytes.starts_with("\x76\x2f\x31\x01")) return {decode_exr(bytes), true};
    throw InputError("this is not a PNG, binary PPM, PFM or EXR file");
  });
}

void save_image(const std::filesystem::path& path, const Image& image, const Shot& shot,
                const std::optional<Legend>& legend, const Metadata& metadata) {
  const ImageFormat format = format_of(path);
  if (is_linear(format))
    return write_file(path, format == ImageFormat::kPfm ? encode_pfm(image) : encode_exr(image));
  DisplayImage display = has_alpha(format) ? develop(image, shot.tone_map())
                                           : develop(without_alpha(image), shot.tone_map());
  draw_legend(display, legend, shot);
  save_display_image(path, display, metadata);
}

void save_display_image(const std::filesystem::path& path, const DisplayImage& image,
                        const Metadata& metadata) {
  write_file(path, format_of(path) == ImageFormat::kPpm
                       ? encode_ppm(image)
                       : with_metadata(encode_png(image), metadata));
}

}  // namespace spherelab
