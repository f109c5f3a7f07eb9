#include "support/image/image_file.h"

#include "support/files/input_file.h"
#include "support/files/output_file.h"
#include "support/image/exr.h"
#include "support/image/jpeg.h"
#include "support/image/netpbm.h"
#include "support/image/radiance.h"
#include "support/input_error.h"
#include "support/text/names.h"

namespace spherelab {

ImageFormat format_of(const std::filesystem::path& path) {
  if (path == "-") return ImageFormat::kPng;
  constexpr Names<ImageFormat, 4> kExtensions{"image extension", {".png", ".ppm", ".pfm", ".exr"}};
  return blame(path.string(),
               [&] { return kExtensions.parse(lower_case(path.extension().string())); });
}

LoadedImage load_image(const std::filesystem::path& path) {
  const std::string bytes = read_whole_file(path);
  return blame(path.string(), [&]() -> LoadedImage {
    if (is_png(bytes)) {
      const bool is_ours = png_text(bytes, "Software").value_or("").starts_with("spherelab ");
      return {decode_png(bytes), false, is_ours ? png_text(bytes, "Settings").value_or("") : ""};
    }
    if (bytes.starts_with("P6") || bytes.starts_with("P5"))
      return {decode_netpbm(bytes), false, "", false};
    if (bytes.starts_with("PF") || bytes.starts_with("Pf"))
      return {decode_netpbm(bytes), true, "", false};
    if (bytes.starts_with("\x76\x2f\x31\x01")) return {decode_exr(bytes), true};
    if (bytes.starts_with("#?")) return {decode_radiance(bytes), true, "", false};
    if (is_jpeg(bytes)) return {decode_jpeg(bytes), false, "", false};
    throw InputError("this is not a PNG, binary PPM, PFM, HDR or EXR file, nor a JPEG");
  });
}

void save_display_image(const std::filesystem::path& path, const DisplayImage& image,
                        const Metadata& metadata, double gamma) {
  write_file(path, format_of(path) == ImageFormat::kPpm
                       ? encode_ppm(image)
                       : with_metadata(encode_png(image), metadata, gamma));
}

}  // namespace spherelab
