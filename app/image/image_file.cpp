#include "app/image/image_file.h"

#include "app/image/exr.h"
#include "app/image/netpbm.h"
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

void save_image(const std::filesystem::path& path, const Image& image, const ToneMap& map,
                const Metadata& metadata) {
  switch (format_of(path)) {
    case ImageFormat::kPng:
      return write_file(path, encode_png(develop(image, map), metadata));
    case ImageFormat::kPpm:
      return write_file(path, encode_ppm(develop(without_alpha(image), map)));
    case ImageFormat::kPfm:
      return write_file(path, encode_pfm(image));
    case ImageFormat::kExr:
      return write_file(path, encode_exr(image));
  }
}

}  // namespace spherelab
