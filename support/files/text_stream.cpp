#include "support/files/text_stream.h"

#include <array>
#include <utility>

namespace spherelab {
namespace {

void append_utf8(std::string& text, char32_t code) {
  const unsigned trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> kLeadBits{0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(kLeadBits[trailing] | code >> (6 * trailing));
  for (unsigned i = trailing; i-- > 0;) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

}  // namespace

TextStream::TextStream(ByteStream bytes) : bytes_(std::move(bytes)) {
  const std::string_view head = bytes_.head();
  const auto take_mark = [&](std::string_view mark) {
    if (head.starts_with(mark)) mark_size_ = mark.size();
    return head.starts_with(mark);
  };
  // With no mark, UTF-16 shows as a zero in every other byte of ASCII.
  const auto zeros_at = [&](std::size_t i) {
    return head.size() >= 4 && head[i] == 0 && head[i + 2] == 0;
  };
  if (take_mark("\xff\xfe") || zeros_at(1)) {
    encoding_ = Encoding::kUtf16Little;
  } else if (take_mark("\xfe\xff") || zeros_at(0)) {
    encoding_ = Encoding::kUtf16Big;
  } else {
    take_mark("\xef\xbb\xbf");
  }
  bytes_.seek(mark_size_);
}

std::size_t TextStream::read(std::span<char> text) {
  if (encoding_ == Encoding::kUtf8) return bytes_.read(text);
  const std::span<char> bytes = text.first(text.size() / 8 * 2);  // Two may become four.
  while (const std::size_t count = bytes_.read(bytes)) {
    const std::string decoded = from_utf16({bytes.data(), count});
    if (!decoded.empty()) return decoded.copy(text.data(), text.size());
  }
  if (bytes_.position() % 2 != 0) throw CutShort("{}: the UTF-16 text is cut off", name());
  return 0;
}

std::uint64_t TextStream::seek_at_most(std::uint64_t offset) {
  if (encoding_ != Encoding::kUtf8) offset = 0;
  bytes_.seek(mark_size_ + offset);
  return offset;
}

std::string TextStream::from_utf16(std::string_view bytes) {
  const std::size_t high = encoding_ == Encoding::kUtf16Big ? 0 : 1;
  const auto byte = [&](std::size_t i) -> char32_t { return static_cast<unsigned char>(bytes[i]); };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    const char32_t unit = byte(i + high) << 8 | byte(i + 1 - high);
    if ((unit & 0xfc00) == 0xd800) {
      high_surrogate_ = unit;
    } else if ((unit & 0xfc00) == 0xdc00) {
      append_utf8(text, 0x10000 + ((high_surrogate_ & 0x3ff) << 10 | (unit & 0x3ff)));
    } else {
      append_utf8(text, unit);
    }
  }
  return text;
}

}  // namespace spherelab
