#include "support/files/text_stream.h"

#include <iconv.h>

#include <cerrno>
#include <cstdint>
#include <utility>

#include "support/text/utf8.h"

namespace spherelab {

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
    decoder_ = open_converter("UTF-16LE", "UTF-8");
  } else if (take_mark("\xfe\xff") || zeros_at(0)) {
    decoder_ = open_converter("UTF-16BE", "UTF-8");
  } else {
    take_mark("\xef\xbb\xbf");
  }
  bytes_.seek(mark_size_);
}

std::size_t TextStream::read(std::span<char> text) {
  if (!decoder_) return bytes_.read(text);
  // Two bytes become at most three.
  while (const std::size_t count = bytes_.read(text.first(text.size() / 2))) {
    char* in = undecoded_.append(text.data(), count).data();
    char* out = text.data();
    std::size_t left = undecoded_.size();
    std::size_t room = text.size();
    if (iconv(decoder_.get(), &in, &left, &out, &room) == SIZE_MAX && errno == EILSEQ)
      throw InputError("{}: the UTF-16 text is broken at byte {}", name(),
                       bytes_.position() - left);
    undecoded_.erase(0, undecoded_.size() - left);
    if (room < text.size()) return text.size() - room;
  }
  if (!undecoded_.empty()) throw CutShort("{}: the UTF-16 text is cut off", name());
  return 0;
}

std::uint64_t TextStream::seek_at_most(std::uint64_t offset) {
  if (decoder_) offset = 0;
  undecoded_.clear();
  bytes_.seek(mark_size_ + offset);
  return offset;
}

}  // namespace spherelab
