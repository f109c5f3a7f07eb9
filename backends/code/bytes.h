#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "support/input_error.h"

// Reading binary files whose offsets cannot be trusted. Each throws an InputError rather than
// leave `bytes`.

namespace spherelab {

inline std::string_view bytes_at(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset) {
    throw InputError("it is cut off or damaged: {} bytes at {} lie beyond the end of {}", size,
                     offset, bytes.size());
  }
  return bytes.substr(offset, size);
}

template <class Value>
Value value_at(std::string_view bytes, std::uint64_t offset) {
  Value value;
  std::memcpy(&value, bytes_at(bytes, offset, sizeof value).data(), sizeof value);
  return value;
}

/// Up to a zero byte, or the end.
inline std::string_view string_at(std::string_view bytes, std::uint64_t offset) {
  bytes.remove_prefix(bytes_at(bytes, 0, offset).size());
  return bytes.substr(0, bytes.find('\0'));
}

}  // namespace spherelab
