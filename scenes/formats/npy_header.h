#pragma once

#include <cstddef>
#include <cstdint>

#include "support/files/byte_stream.h"

namespace spherelab {

/// What the start of a .npy file says of its array.
struct NpyHeader {
  std::size_t frames = 1, rows = 0, columns = 0;
  bool is_fortran_order = false;
  std::size_t item_size = 0;
  bool is_floating = false;
  bool is_swapped = false;  ///< Its byte order is not this machine's.
  double (*load)(const char* native_bytes) = nullptr;
  std::uint64_t data_offset = 0;

  double number_at(const char* bytes) const;
};

/// Throws an InputError unless the array is a table, or a stack of tables, of plain numbers.
NpyHeader read_npy_header(ByteStream& bytes);

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

}  // namespace spherelab
