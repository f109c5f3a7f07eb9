#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace spherelab {

/// `text` with each byte that is not UTF-8 spelled as \xe4. Unlike U+FFFD, that keeps different
/// texts apart, and it guesses at no encoding.
std::string as_utf8(std::string_view text);

bool is_ascii(std::string_view text);

/// An iconv_t.
std::shared_ptr<void> open_converter(const char* from, const char* to);

}  // namespace spherelab
