#pragma once

#include <string_view>
#include <vector>

namespace spherelab {

/// A word, a number, a literal with its quotes, or one other character.
struct SourceToken {
  std::string_view text;
  std::size_t line;  ///< From 1.
  bool is_in_directive;

  bool is_word() const;
};

/// Enough of C++'s tokens to find a declaration by. Comments are left out, and no macro is
/// expanded.
std::vector<SourceToken> source_tokens(std::string_view source);

}  // namespace spherelab
