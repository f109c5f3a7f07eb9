#include "scenes/text/line_reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "scenes/input_error.h"
#include "scenes/limits.h"

namespace spherelab {
namespace {

void append_utf8(std::string& text, char32_t code) {
  const unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLeadBits{0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLeadBits[trailing] | code >> (6 * trailing));
  for (unsigned i = trailing; i-- > 0;) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

bool ends_line(char c) { return c == '\n' || c == '\r' || c == '\0'; }

}  // namespace

std::optional<std::string_view> LineReader::next() {
  if (start_ == text_.size() && !refill()) return std::nullopt;
  if (std::exchange(after_carriage_return_, false) && text_[start_] == '\n') {
    if (++start_ == text_.size() && !refill()) return std::nullopt;
  }
  ++line_number_;
  std::size_t length = 0;
  do {
    const std::string_view rest = std::string_view(text_).substr(start_);
    length = static_cast<std::size_t>(
        std::find_if(rest.data() + length, rest.data() + rest.size(), ends_line) - rest.data());
    if (length > limits::kLineBytes) {
      throw InputError("{}: the line is longer than {} bytes", place(), limits::kLineBytes);
    }
  } while (start_ + length == text_.size() && refill());

  const std::string_view line = std::string_view(text_).substr(start_, length);
  start_ += length;
  if (start_ < text_.size()) {
    if (text_[start_] == '\0') throw InputError("{}: this is binary data, not text", place());
    after_carriage_return_ = text_[start_++] == '\r';
  }
  return line;
}

std::string LineReader::place() const { return fmt::format("{}:{}", name(), line_number_); }

bool LineReader::refill() {
  text_.erase(0, std::exchange(start_, 0));
  const std::size_t old_size = text_.size();
  std::string bytes = file_.read(1U << 16);
  if (encoding_ == Encoding::kUnknown) detect_encoding(bytes);
  if (encoding_ == Encoding::kUtf8) {
    text_ += bytes;
  } else {
    append_utf16(bytes);
  }
  return text_.size() > old_size;
}

void LineReader::detect_encoding(std::string& first_bytes) {
  const auto take_mark = [&](std::string_view mark) {
    const bool found = first_bytes.starts_with(mark);
    if (found) first_bytes.erase(0, mark.size());
    return found;
  };
  // With no mark, UTF-16 shows as a zero in every other byte of ASCII.
  const auto zeros_at = [&](std::size_t i) {
    return first_bytes.size() >= 4 && first_bytes[i] == 0 && first_bytes[i + 2] == 0;
  };
  if (take_mark("\xff\xfe") || zeros_at(1)) {
    encoding_ = Encoding::kUtf16Little;
  } else if (take_mark("\xfe\xff") || zeros_at(0)) {
    encoding_ = Encoding::kUtf16Big;
  } else {
    take_mark("\xef\xbb\xbf");
    encoding_ = Encoding::kUtf8;
  }
}

void LineReader::append_utf16(std::string_view bytes) {
  if (bytes.size() % 2 != 0) throw InputError("{}: the UTF-16 text is cut off", name());
  const std::size_t high = encoding_ == Encoding::kUtf16Big ? 0 : 1;
  const auto byte = [&](std::size_t i) -> char32_t { return static_cast<unsigned char>(bytes[i]); };
  for (std::size_t i = 0; i < bytes.size(); i += 2) {
    const char32_t unit = byte(i + high) << 8 | byte(i + 1 - high);
    if ((unit & 0xfc00) == 0xd800) {
      high_surrogate_ = unit;
    } else if ((unit & 0xfc00) == 0xdc00) {
      append_utf8(text_, 0x10000 + ((high_surrogate_ & 0x3ff) << 10 | (unit & 0x3ff)));
    } else {
      append_utf8(text_, unit);
    }
  }
}

std::string read_text(const std::filesystem::path& path) {
  std::string text;
  LineReader lines(path);
  while (const auto line = lines.next()) text.append(*line).push_back('\n');
  return text;
}

}  // namespace spherelab
