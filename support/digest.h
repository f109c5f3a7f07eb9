#pragma once

#include <span>
#include <string>
#include <string_view>

namespace spherelab {

/// 128 bits of XXH3, in hexadecimal.
std::string digest(std::string_view bytes);

/// Another digest, for large arrays. It is the same however many threads work on it.
std::string parallel_digest(std::span<const std::byte> bytes);

}  // namespace spherelab
