#include "support/image/summary.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <memory>
#include <new>

namespace spherelab {

Summary summary_of(std::span<const Rgba> pixels) {
  constexpr std::size_t kCachedPixels = 1U << 10;
  const std::unique_ptr<XXH3_state_t, XXH_errorcode (*)(XXH3_state_t*)> hash(XXH3_createState(),
                                                                             XXH3_freeState);
  if (!hash) throw std::bad_alloc();
  XXH3_64bits_reset(hash.get());
  double sum = 0;
  for (std::size_t first = 0; first < pixels.size(); first += kCachedPixels) {
    const auto piece = pixels.subspan(first, std::min(kCachedPixels, pixels.size() - first));
    // In order, since any other would round differently.
    for (const Rgba& pixel : piece) sum += double{pixel.red} + pixel.green + pixel.blue;
    XXH3_64bits_update(hash.get(), piece.data(), piece.size_bytes());
  }
  return {fmt::format("{:016x}", XXH3_64bits_digest(hash.get())),
          sum / (3 * static_cast<double>(pixels.size()))};
}

}  // namespace spherelab
