#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// Eight characters at a time in one integer, the first in its lowest byte. Cells and numbers vary
// in length, so a loop over characters would mispredict the end of each.

namespace spherelab::eight_bytes {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t all(unsigned char byte) { return 0x0101010101010101ULL * byte; }

inline std::uint64_t at(const char* eight) {
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, eight, sizeof bytes);
  return bytes;
}

/// The first eight characters of `text`, with zeros for any that it lacks.
inline std::uint64_t first(std::string_view text) {
  const auto four_at = [&](std::size_t start) -> std::uint64_t {
    std::uint32_t four = 0;
    std::memcpy(&four, text.data() + start, sizeof four);
    return four;
  };
  if (text.size() >= 4) {
    const std::size_t second = std::min<std::size_t>(text.size() - 4, 4);  // The two may overlap.
    return four_at(0) | four_at(second) << 8 * second;
  }
  std::uint64_t bytes = 0;
  for (std::size_t i = text.size(); i-- > 0;) {
    bytes = bytes << 8 | static_cast<unsigned char>(text[i]);
  }
  return bytes;
}

/// The top bit of each byte that is `wanted`.
constexpr std::uint64_t where(std::uint64_t bytes, char wanted) {
  const std::uint64_t differences = bytes ^ all(static_cast<unsigned char>(wanted));
  return ~(((differences & all(0x7f)) + all(0x7f)) | differences) & all(0x80);
}

/// The top bits of the bytes, side by side in one byte. The others must be clear.
constexpr std::uint64_t gathered(std::uint64_t tops) { return tops * 0x0002040810204081 >> 56; }

/// The values of the first `count` characters as digits, with zeros before them. `count` is 1 to 8.
constexpr std::uint64_t as_digits(std::uint64_t bytes, std::size_t count) {
  return (bytes ^ all('0')) << 8 * (8 - count);
}

constexpr bool are_decimal(std::uint64_t digits) {
  return (((digits + all(0x76)) | digits) & all(0x80)) == 0;
}

/// Joins neighbours into numbers of two digits, then four, then eight.
constexpr std::uint64_t number_of(std::uint64_t digits) {
  digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
  digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
  return (digits * 10000 + (digits >> 32)) & 0xffffffff;
}

}  // namespace spherelab::eight_bytes
