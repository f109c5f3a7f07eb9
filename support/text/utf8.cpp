#include "support/text/utf8.h"

#include <iconv.h>

#include <algorithm>
#include <cstdint>

#include "support/input_error.h"

namespace spherelab {

std::string as_utf8(std::string_view text) {
  std::string given(text);
  if (is_ascii(text)) return given;
  // Converting is only for finding the bytes at which it stops.
  const std::shared_ptr<void> checker = open_converter("UTF-8", "UTF-16LE");
  std::string unused(2 * text.size(), '\0');
  char* out = unused.data();
  std::size_t room = unused.size();
  std::string spelled;
  char* in = given.data();
  for (std::size_t left = given.size(); left > 0;) {
    char* const start = in;
    iconv(checker.get(), &in, &left, &out, &room);
    spelled.append(start, in);
    if (left == 0) break;
    spelled += fmt::format("\\x{:02x}", static_cast<unsigned char>(*in++));
    --left;
  }
  return spelled;
}

bool is_ascii(std::string_view text) {
  return std::ranges::none_of(text, [](char c) { return (c & 0x80) != 0; });
}

std::shared_ptr<void> open_converter(const char* from, const char* to) {
  iconv_t converter = iconv_open(to, from);
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError("this system cannot convert {} to {}", from, to);
  return {converter, iconv_close};
}

}  // namespace spherelab
