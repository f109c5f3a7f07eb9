#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "backends/code/architecture.h"

// A fatbin holds one translation unit's device code, in several forms and for several GPUs. Damage
// is an InputError.

namespace spherelab {

/// A view into a fatbin.
struct FatbinImage {
  enum class Packing { kNone, kLz4, kZstd, kOpaque };

  ImageKind kind;
  Architecture architecture;
  int ptx_version;          ///< 87 for `.version 8.7`.
  std::string_view source;  ///< The file that it was compiled from, if that was recorded.
  std::string_view stored;
  Packing packing;  ///< LTO-IR is opaque: only NVIDIA's linker can read it.
  std::uint64_t size;

  /// The cubin, or the PTX text. It must not be opaque.
  std::string unpacked() const;
};

bool is_fatbin(std::string_view bytes);

/// The size of the fatbin that `bytes` begin with, as its header gives it.
std::uint64_t fatbin_size(std::string_view bytes);

std::vector<FatbinImage> read_fatbin(std::string_view bytes);

/// The one that a driver takes for that GPU: the newest cubin that suits it, or else the newest
/// PTX. May be null.
template <class Image>
const Image* image_for(const std::vector<Image>& images, int gpu) {
  const auto rank = [](const Image& image) {
    return std::pair(image.kind == ImageKind::kCubin, image.architecture);
  };
  const Image* best = nullptr;
  for (const Image& image : images) {
    if (image.kind == ImageKind::kLtoIr || !suits(image.kind, image.architecture, gpu)) continue;
    if (best == nullptr || rank(*best) < rank(image)) best = &image;
  }
  return best;
}

}  // namespace spherelab
