#include "app/inspect/code_units.h"

#include <algorithm>
#include <cstring>

#include "backends/code/bytes.h"
#include "backends/code/cubin.h"
#include "backends/code/fatbin.h"
#include "backends/code/skim_ptx.h"

namespace spherelab {
namespace {

FoundImage unpacked_image(const FatbinImage& stored) {
  const bool is_opaque = stored.packing == FatbinImage::Packing::kOpaque;
  FoundImage image = is_opaque ? FoundImage{} : image_of(stored.unpacked());
  image.kind = stored.kind;
  image.architecture = stored.architecture;
  image.ptx_version = stored.ptx_version;
  image.bytes = stored.size;
  image.is_zstd = stored.packing == FatbinImage::Packing::kZstd;
  image.is_opaque = is_opaque;
  return image;
}

CodeUnit unit_of_fatbin(std::string_view bytes, CodeUnit::Role role, const ReleasePages& release) {
  CodeUnit unit{role, "", {}};
  for (const FatbinImage& stored : read_fatbin(bytes)) {
    unit.images.push_back(unpacked_image(stored));
    if (unit.name.empty())
      unit.name = stored.source.substr(0, stored.source.find_last_not_of(' ') + 1);
    release();
  }
  return unit;
}

constexpr std::string_view kPtxOpening = "\n.version ";

/// Adds what `bytes` begin with, and returns its size.
std::size_t take_images(std::string_view bytes, std::vector<FoundImage>& images,
                        const ReleasePages& release) try {
  if (is_fatbin(bytes)) {
    CodeUnit unit = unit_of_fatbin(bytes, CodeUnit::Role::kData, release);
    std::ranges::move(unit.images, std::back_inserter(images));
    return fatbin_size(bytes);
  }
  if (is_cubin(bytes)) {
    bytes = bytes_at(bytes, 0, cubin_size(bytes));
  } else if (bytes.starts_with(kPtxOpening)) {
    bytes = string_at(bytes, 0);
    bytes = bytes.substr(0, bytes.find(kPtxOpening, 1));
  } else {
    return 1;
  }
  if (FoundImage image = image_of(bytes); !image.kernels.empty() && image.architecture.number > 0) {
    images.push_back(std::move(image));
  }
  return bytes.size();
} catch (const InputError&) {
  return 1;
}

/// The offsets in `window` where an image may begin, in order.
std::vector<std::size_t> image_openings(std::string_view window) {
  using namespace std::string_view_literals;
  std::vector<std::size_t> offsets;
  for (const std::string_view mark : {"\x50\xED\x55\xBA\1\0"sv, "\177ELF\2\1\1"sv, kPtxOpening}) {
    for (std::size_t at = 0; at < window.size(); ++at) {
      const void* found = memmem(&window[at], window.size() - at, mark.data(), mark.size());
      if (found == nullptr) break;
      at = static_cast<std::size_t>(static_cast<const char*>(found) - window.data());
      offsets.push_back(at);
    }
  }
  std::ranges::sort(offsets);
  return offsets;
}

}  // namespace

FoundImage image_of(std::string_view bytes) {
  return {is_cubin(bytes) ? skim_cubin(bytes) : skim_ptx(bytes), bytes.size()};
}

std::vector<CodeUnit> units_of_fatbins(std::string_view bytes, CodeUnit::Role role,
                                       const ReleasePages& release) {
  std::vector<CodeUnit> units;
  for (std::size_t at = 0; (at = bytes.find_first_not_of('\0', at)) != bytes.npos;) {
    const std::string_view rest = bytes.substr(at);
    if (!is_fatbin(rest)) throw InputError("it is damaged: a fatbin is followed by something else");
    units.push_back(unit_of_fatbin(rest, role, release));
    at += fatbin_size(rest);
  }
  return units;
}

std::vector<FoundImage> images_among(std::string_view bytes, const ReleasePages& release) {
  constexpr std::size_t kWindow = 1 << 22;
  std::vector<FoundImage> images;
  std::size_t taken = 0;
  for (std::size_t window = 0; window < bytes.size(); window += kWindow) {
    for (const std::size_t offset :
         image_openings(bytes.substr(window, kWindow + kPtxOpening.size()))) {
      const std::size_t at = window + offset;
      if (at >= taken) taken = at + take_images(bytes.substr(at), images, release);
    }
    release();
  }
  return images;
}

}  // namespace spherelab
