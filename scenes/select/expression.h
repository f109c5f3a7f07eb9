#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spherelab {

enum class Relation : std::uint8_t { kEqual, kUnequal, kLess, kAtMost, kGreater, kAtLeast };

/// A value, or an operation on the values before it.
struct Term {
  enum class Kind : std::uint8_t {
    kNumber,
    kWord,  ///< A column, a set such as `water`, or a label: only a file can tell which.
    kNegate,
    kAdd,
    kSubtract,
    kMultiply,
    kDivide,
    kCompare,  ///< Of two operands, or of three as in `1 < x < 2`.
    kIn,       ///< The first operand is among the others.
    kNot,
    kAnd,
    kOr,
    kAbs,
    kSqrt,
    kLog10,
    kLength,
    kWithin,
    kByResidue
  };

  Kind kind;
  std::size_t begin, end;  ///< In the text, with its operands.
  std::size_t operands = 0;
  std::string word = {};  ///< Without its quotes.
  std::array<Relation, 2> relations = {};
};

/// What docs/selections.md describes, parsed but not yet matched with any file's columns.
class Expression {
 public:
  static constexpr int kMostNesting = 32;
  static constexpr std::size_t kMostBytes = 1U << 16;

  /// Throws an InputError that marks the place.
  explicit Expression(std::string text);

  const std::string& text() const { return text_; }

  /// In postfix order.
  const std::vector<Term>& terms() const { return terms_; }

 private:
  std::string text_;
  std::vector<Term> terms_;
};

/// Throws an InputError with `problem`, and below it `text` with [begin, end) marked.
[[noreturn]] void refuse_at(std::string_view text, std::size_t begin, std::size_t end,
                            std::string_view problem);

}  // namespace spherelab
