#include "support/image/summary.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <memory>
#include <new>

namespace spherelab {
namespace {

std::string spelled_hash(XXH64_hash_t hash) { return fmt::format("{:016x}", hash); }

/// In order, since any other would round differently.
double add_light(double sum, std::span<const Rgba> pixels) {
  for (const Rgba& pixel : pixels) sum += double{pixel.red} + pixel.green + pixel.blue;
  return sum;
}

double per_channel(double sum, std::size_t pixels) {
  return sum / (3 * static_cast<double>(pixels));
}

}  // namespace

std::string hash_of(const Image& image) {
  return spelled_hash(XXH3_64bits(image.pixels.data(), image.pixels.size() * sizeof(Rgba)));
}

double mean_of(const Image& image) {
  return per_channel(add_light(0, image.pixels), image.pixels.size());
}

Summary summary_of(std::span<const Rgba> pixels) {
  constexpr std::size_t kCachedPixels = 1U << 10;
  const std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> hash(XXH3_createState(),
                                                                             XXH3_freeState);
  if (!hash) throw std::bad_alloc();
  XXH3_64bits_reset(hash.get());
  double sum = 0;
  for (std::size_t first = 0; first < pixels.size(); first += kCachedPixels) {
    const auto piece = pixels.subspan(first, std::min(kCachedPixels, pixels.size() - first));
    sum = add_light(sum, piece);
    XXH3_64bits_update(hash.get(), piece.data(), piece.size_bytes());
  }
  return {spelled_hash(XXH3_64bits_digest(hash.get())), per_channel(sum, pixels.size())};
}

}  // namespace spherelab
