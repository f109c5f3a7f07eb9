#include "support/files/line_reader.h"

#include <algorithm>
#include <cstring>

#include "support/input_error.h"
#include "support/limits.h"

namespace spherelab {
namespace {

// Pieces start small, for a glance at one frame, and grow until they can keep many threads busy.
constexpr std::size_t kFirstPieceBytes = 1U << 16;
constexpr std::size_t kLargestPieceBytes = 1U << 22;
constexpr std::size_t kRunBytes = 1U << 16;

/// Compilers vectorise a sum in one byte over a fixed length, but not std::count.
std::size_t count_line_feeds(std::string_view text) {
  constexpr std::size_t kStride = 128;
  std::size_t count = 0;
  for (; text.size() >= kStride; text.remove_prefix(kStride)) {
    std::uint8_t here = 0;
    for (std::size_t i = 0; i < kStride; ++i) {
      here = static_cast<std::uint8_t>(here + (text[i] == '\n' ? 1 : 0));
    }
    count += here;
  }
  return count + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

struct Extent {
  std::size_t bytes = 0, lines = 0;
};

/// Of the first `most` lines of `text`, or of those before one that `stops`.
Extent measure_lines(std::string_view text, std::size_t most, LineReader::LineTest stops) {
  constexpr std::size_t kFewLines = 256;
  if (stops == nullptr && most > kFewLines && text.ends_with('\n')) {
    if (const std::size_t lines = count_line_feeds(text); lines <= most) {
      return {text.size(), lines};
    }
  }
  Extent extent;
  for (std::string_view rest = text; !rest.empty() && extent.lines < most;) {
    const std::string_view line = take_line(rest);
    if (stops != nullptr && stops(line)) break;
    extent = {text.size() - rest.size(), extent.lines + 1};
  }
  return extent;
}

/// The length of the first lines of `text` that make a run, short of any line that is too long.
std::size_t run_length(std::string_view text) {
  if (text.size() <= kRunBytes) return text.size();
  const std::size_t last = text.rfind('\n', kRunBytes);
  const std::size_t end =
      last != std::string_view::npos ? last : std::min(text.find('\n'), text.size());
  return end > limits::kLineBytes ? 0 : std::min(end + 1, text.size());
}

[[noreturn]] void refuse_long_line(const std::string& place) {
  throw InputError("{}: the line is longer than {} bytes", place, limits::kLineBytes);
}

}  // namespace

std::optional<std::string_view> LineReader::next() {
  std::string_view text = upcoming();
  if (text.empty()) return std::nullopt;
  const std::string_view line = take_line(text);
  if (line.size() > limits::kLineBytes) refuse_long_line(place(line_number_ + 1));
  pass(whole_end_ - start_ - text.size(), 1);
  return line;
}

std::optional<std::string_view> LineReader::peek(LineTest is_wanted) {
  for (std::size_t passed = 0; passed <= limits::kIdleLines; ++passed) {
    std::string_view text = upcoming();
    if (text.empty()) return std::nullopt;
    if (const std::string_view line = take_line(text); is_wanted(line)) return line;
    next();
  }
  refuse_idle_lines(name());
}

std::string_view LineReader::upcoming() {
  while (start_ == whole_end_) {
    const std::string_view partial(buffer_.data() + start_, end_ - start_);
    if (partial.find('\0') != std::string_view::npos) {
      throw InputError("{}: this is binary data, not text", place(line_number_ + 1));
    }
    if (partial.size() > limits::kLineBytes) refuse_long_line(place(line_number_ + 1));
    const bool has_more = refill();
    convert_lone_returns(!has_more);
    find_whole_lines();
    if (has_more) continue;
    whole_end_ = end_;
    break;
  }
  return {buffer_.data() + start_, whole_end_ - start_};
}

std::vector<Lines> LineReader::next_runs(std::size_t most, LineTest stops, std::string_view sign) {
  std::vector<Lines> runs;
  for (std::string_view text = upcoming(); !text.empty() && most > 0;) {
    const std::size_t length = run_length(text);
    if (length == 0 && runs.empty()) refuse_long_line(place(line_number_ + 1));
    const std::string_view lines = text.substr(0, length);
    const Extent run =
        measure_lines(lines, most, lines.find(sign) != std::string_view::npos ? stops : nullptr);
    if (run.lines == 0) break;
    runs.push_back({text.substr(0, run.bytes), line_number_ + 1});
    pass(run.bytes, run.lines);
    text.remove_prefix(run.bytes);
    most -= run.lines;
  }
  return runs;
}

void LineReader::seek(Bookmark mark) {
  if (mark.offset < buffer_offset_ || mark.offset > buffer_offset_ + whole_end_) {
    buffer_offset_ = stream_.seek_at_most(mark.offset);
    start_ = whole_end_ = end_ = piece_size_ = 0;
    while (buffer_offset_ + whole_end_ < mark.offset && !upcoming().empty()) start_ = whole_end_;
  }
  start_ = std::min<std::size_t>(mark.offset - buffer_offset_, whole_end_);
  line_number_ = mark.lines_before;
  ended_mid_line_ = false;
}

std::string LineReader::place(std::size_t line_number) const {
  return fmt::format("{}:{}", name(), line_number);
}

bool LineReader::refill() {
  std::memmove(buffer_.data(), buffer_.data() + start_, end_ - start_);
  buffer_offset_ += start_;
  end_ -= start_;
  start_ = whole_end_ = 0;
  const std::size_t wanted = std::clamp(piece_size_ * 4, kFirstPieceBytes, kLargestPieceBytes);
  buffer_.resize(std::max({buffer_.size(), wanted, end_ + kFirstPieceBytes}));
  piece_size_ = stream_.read({buffer_.data() + end_, std::min(wanted, buffer_.size() - end_)});
  end_ += piece_size_;
  return piece_size_ > 0;
}

/// In place, so that an offset in the buffer is still one in the file.
void LineReader::convert_lone_returns(bool at_end) {
  const std::string_view text(buffer_.data(), end_);
  for (std::size_t at = text.find('\r'); at != std::string_view::npos; at = text.find('\r', at)) {
    const std::size_t after = std::min(text.find_first_not_of('\r', at), end_);
    const bool are_lone = after == end_ ? at_end : text[after] != '\n';
    if (are_lone) std::memset(&buffer_[at], '\n', after - at);
    at = after;
  }
}

void LineReader::find_whole_lines() {
  const std::string_view text(buffer_.data(), end_);
  const std::size_t last = text.substr(0, text.find('\0')).rfind('\n');
  whole_end_ = last == std::string_view::npos ? 0 : last + 1;
}

void LineReader::pass(std::size_t bytes, std::size_t lines) {
  start_ += bytes;
  line_number_ += lines;
  ended_mid_line_ = buffer_[start_ - 1] != '\n';
}

void refuse_idle_lines(std::string_view file) {
  throw InputError("{}: more than {} lines in a row hold no data", file, limits::kIdleLines);
}

std::string read_text(LineReader& lines, std::size_t most_bytes) {
  std::string text;
  while (const auto line = lines.next()) {
    if (text.size() + line->size() >= most_bytes) {
      throw InputError("{} is larger than {} MiB, the limit for its kind of file", lines.name(),
                       most_bytes >> 20);
    }
    text.append(*line).push_back('\n');
  }
  return text;
}

std::string read_text(const std::filesystem::path& path) {
  LineReader lines(path);
  return read_text(lines, limits::kWholeTextBytes);
}

}  // namespace spherelab
