#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace spherelab {

/// `text` as one word of a POSIX shell, in quotes only if it needs them.
std::string shell_word(std::string_view text);

/// Reads back such words, with spaces between them.
std::vector<std::string> shell_words(std::string_view line);

}  // namespace spherelab
