#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "support/files/decompressor.h"
#include "support/input_error.h"

struct gzFile_s;

namespace spherelab {

/// The file ends too soon, as one does that is still being written.
class CutShort : public InputError {
 public:
  using InputError::InputError;
};

/// "a.xyz" for "a.xyz.gz", and likewise for the other methods.
std::filesystem::path without_compression(std::filesystem::path path);

/// The bytes of a file or a pipe, unpacked if they are gzip, bzip2, xz or zstd. Failures are
/// InputErrors that name it.
class ByteStream {
 public:
  explicit ByteStream(const std::filesystem::path& path);

  const std::string& name() const { return name_; }

  /// The first few kilobytes, wherever reading has got to.
  std::string_view head() const { return head_; }

  /// Fills `bytes`, or as much of it as there is. Where compressed data breaks off, all that came
  /// before is given first, and the call after that throws CutShort.
  std::size_t read(std::span<char> bytes);

  std::uint64_t position() const { return position_; }

  /// In compressed data this unpacks all that lies between, from the start if it goes back. A pipe
  /// only goes forward.
  void seek(std::uint64_t position);

  /// Whether `seek` is quick wherever it goes, as in a file that is not compressed.
  bool seeks_directly() const;

 private:
  struct Closer {
    void operator()(gzFile_s* file) const;
  };

  void start_decompressor(std::string first_bytes);
  std::size_t read_file(std::span<char> bytes);
  void check_inflation() const;
  void report_progress() const;
  int status() const;
  [[noreturn]] void fail() const;

  std::string name_;
  std::unique_ptr<gzFile_s, Closer> file_;
  std::string_view method_ = "gzip";
  std::unique_ptr<Decompressor> decompressor_;  ///< It reads `file_`.
  bool is_pipe_ = false;
  bool has_met_cut_ = false;  ///< zlib 1.3.2 forgets it at the next read.
  std::string head_;
  std::uint64_t position_ = 0;  ///< While it is within `head_`, the file waits at the head's end.
};

}  // namespace spherelab
