#include "support/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <vector>

#include "support/parallel.h"

namespace spherelab {

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string parallel_digest(std::span<const std::byte> bytes) {
  constexpr std::size_t kPiece = 4U << 20;
  const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  std::vector<std::string> pieces((all.size() + kPiece - 1) / kPiece);
  parallel_for(pieces.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
    pieces[i] = digest(all.substr(i * kPiece, kPiece));
  });
  return digest(fmt::to_string(fmt::join(pieces, "")));
}

}  // namespace spherelab
