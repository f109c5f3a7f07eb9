#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/files/text_stream.h"
#include "support/text/lines.h"

namespace spherelab {

/// A place in a file to come back to. The default is its start.
struct Bookmark {
  std::uint64_t offset = 0;
  std::size_t lines_before = 0;
};

/// Streams a text file as lines of UTF-8, which may end in LF, CRLF, CR or the end of the file.
/// What it returns is valid until the next call that reads.
class LineReader {
 public:
  using LineTest = bool (*)(std::string_view line);

  explicit LineReader(ByteStream bytes) : stream_(std::move(bytes)) {}
  explicit LineReader(const std::filesystem::path& path) : LineReader(ByteStream(path)) {}

  /// The next line, without its ending.
  std::optional<std::string_view> next();

  /// Passes the lines that fail `is_wanted`, and shows the next without passing it.
  std::optional<std::string_view> peek(LineTest is_wanted);

  /// The whole lines that have been read ahead: at least one, unless the file has ended.
  std::string_view upcoming();

  /// Up to `most` of the upcoming lines, short of any that `stops`, in runs that each suit a
  /// thread. If only lines with some `sign` in them stop, runs that lack it are quick.
  std::vector<Lines> next_runs(std::size_t most, LineTest stops = nullptr,
                               std::string_view sign = "");

  Bookmark tell() const { return {buffer_offset_ + start_, line_number_}; }
  void seek(Bookmark mark);
  bool seeks_directly() const { return stream_.seeks_directly(); }

  /// Whether the line last returned ran into the end of the file.
  bool ended_mid_line() const { return ended_mid_line_; }

  const std::string& name() const { return stream_.name(); }

  /// "file:line" of the line last returned, or of another.
  std::string place() const { return place(line_number_); }
  std::string place(std::size_t line_number) const;

 private:
  /// Appends a piece of the file to the buffer. Returns false at the end.
  bool refill();
  void convert_lone_returns(bool at_end);
  void find_whole_lines();
  void pass(std::size_t bytes, std::size_t lines);

  TextStream stream_;
  std::string buffer_;
  std::uint64_t buffer_offset_ = 0;  ///< In the file's text.
  // In the buffer, the unread whole lines end at `whole_end_`, and part of another at `end_`.
  std::size_t start_ = 0, whole_end_ = 0, end_ = 0;
  std::size_t piece_size_ = 0;
  std::size_t line_number_ = 0;
  bool ended_mid_line_ = false;
};

/// Throws an InputError for a file that is past limits::kIdleLines.
[[noreturn]] void refuse_idle_lines(std::string_view file);

/// The rest of a file, with LF after each line. Throws an InputError if that is over `most_bytes`.
std::string read_text(LineReader& lines, std::size_t most_bytes);
std::string read_text(const std::filesystem::path& path);

}  // namespace spherelab
