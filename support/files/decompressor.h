#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct archive;

namespace spherelab {

/// Unpacks bzip2, xz or zstd. gzip is left to zlib, which checks its checksum as libarchive does
/// not.
class Decompressor {
 public:
  /// Fills as much of its argument as there is. It must not throw.
  using Source = std::function<std::size_t(std::span<char>)>;

  /// The name of the method, if `head` is the start of such data.
  static std::optional<std::string_view> method_of(std::string_view head);

  explicit Decompressor(Source source);
  Decompressor(const Decompressor&) = delete;
  Decompressor& operator=(const Decompressor&) = delete;
  ~Decompressor();

  /// Fills `bytes`, unless the data ends or fails first.
  std::size_t read(std::span<char> bytes);

  bool is_cut_off() const { return has_failed_ && source_has_ended_; }
  bool is_corrupt() const { return has_failed_ && !source_has_ended_; }
  /// In the library's words.
  std::string failure() const;

 private:
  std::size_t refill();

  static constexpr std::size_t kPiece = 1U << 16;

  Source source_;
  std::string input_ = std::string(kPiece, '\0');
  std::size_t position_ = 0;
  bool has_failed_ = false, source_has_ended_ = false;
  archive* archive_;
};

}  // namespace spherelab
