#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "support/files/byte_stream.h"

namespace spherelab {

/// A file as UTF-8. It takes UTF-8 or UTF-16, with or without a byte-order mark.
class TextStream {
 public:
  explicit TextStream(ByteStream bytes);

  const std::string& name() const { return bytes_.name(); }

  /// Fills the start of `text`, which has room for a kilobyte or more. Returns 0 only at the end.
  std::size_t read(std::span<char> text);

  /// Goes to `offset`, counted in UTF-8, or to somewhere before it. Returns where that is.
  std::uint64_t seek_at_most(std::uint64_t offset);
  bool seeks_directly() const { return !decoder_ && bytes_.seeks_directly(); }

 private:
  ByteStream bytes_;

  std::size_t mark_size_ = 0;
  std::shared_ptr<void> decoder_;  ///< An iconv_t, for UTF-16.
  std::string undecoded_;          ///< Part of a character.
};

}  // namespace spherelab
