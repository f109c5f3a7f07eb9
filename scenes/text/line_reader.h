#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "scenes/files/input_file.h"

namespace spherelab {

/// Streams a text file as lines of UTF-8. It takes UTF-8 or UTF-16, with or without a byte-order
/// mark, and lines that end in LF, CRLF, CR or the end of the file.
class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& path) : file_(path) {}

  /// The next line, without its ending, valid until the next call.
  std::optional<std::string_view> next();

  std::string name() const { return file_.path().string(); }

  /// "file:line" of the line last returned.
  std::string place() const;

 private:
  enum class Encoding { kUnknown, kUtf8, kUtf16Little, kUtf16Big };

  /// Appends a piece of the file to `text_`. Returns false at the end.
  bool refill();
  void detect_encoding(std::string& first_bytes);
  void append_utf16(std::string_view bytes);

  InputFile file_;
  Encoding encoding_ = Encoding::kUnknown;
  char32_t high_surrogate_ = 0;
  std::string text_;
  std::size_t start_ = 0;  ///< Of the unread part of `text_`.
  bool after_carriage_return_ = false;
  std::size_t line_number_ = 0;
};

/// A whole file, as a LineReader sees it, with LF after each line.
std::string read_text(const std::filesystem::path& path);

}  // namespace spherelab
